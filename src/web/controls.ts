/** The demo's controls of the model's options. */

import type { ModelOptions } from "../model/options.js";
import { settingsOf } from "../model/settings.js";

export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

/** Calls `onChange` with `initial`, and whenever the options change. A preset resets alpha to what `initial` makes it. */
export function watchOptions(initial: ModelOptions, onChange: (options: ModelOptions) => void): void {
  const preset = byId<HTMLSelectElement>("preset");
  const slider = byId<HTMLInputElement>("alpha");
  const chosenPreset = (): ModelOptions => ({ ...initial, preset: preset.value as ModelOptions["preset"] });

  function showAlpha(alpha: number): void {
    byId("alpha-value").textContent = `${alpha}`;
    slider.setAttribute("aria-valuetext", `${alpha}`);
  }
  function resetAlpha(): void {
    const { alpha } = settingsOf(chosenPreset());
    // The slider's scale is logarithmic.
    slider.valueAsNumber = Math.log10(alpha);
    showAlpha(alpha);
  }

  preset.addEventListener("change", () => {
    resetAlpha();
    onChange(chosenPreset());
  });
  slider.addEventListener("input", () => {
    const alpha = Number((10 ** slider.valueAsNumber).toPrecision(2));
    showAlpha(alpha);
    onChange({ ...chosenPreset(), alpha });
  });
  if (initial.preset) preset.value = initial.preset;
  resetAlpha();
  onChange(chosenPreset());
}

/** Calls `onFile` with a file that is picked, or dropped anywhere on the page. */
export function watchFiles(onFile: (file: File) => void): void {
  const picker = byId<HTMLInputElement>("file");
  byId("open").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) onFile(picker.files[0]);
    // Or picking the same file again would be no change.
    picker.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") onFile(event.dataTransfer.files[0]);
    });
  }
}

export function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers read the blob only once the user has said where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
