import { UsageError } from "./errors.js";

// Checks of users' options. An option that is not given passes.

export function checkNumber(name: string, value: number | undefined, least: number, most: number, whole = false): void {
  if (value === undefined) return;
  if (value >= least && value <= most && (whole ? Number.isInteger : Number.isFinite)(value)) return;
  throw new UsageError(`${name} must be a ${whole ? "whole " : ""}number from ${least} to ${most}, not ${value}`);
}

export function checkChoice(name: string, value: unknown, choices: readonly unknown[]): void {
  if (value !== undefined && !choices.includes(value)) {
    throw new UsageError(`${name} must be one of ${choices.join(", ")}, not "${String(value)}"`);
  }
}
