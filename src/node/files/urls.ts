import { fileURLToPath } from "node:url";
import { UsageError } from "../../core/errors.js";

/** The path that a caller of the library means. A URL may come as a string, as it does from `import.meta.resolve`. */
export function pathOf(name: string, file: unknown): string {
  if (typeof file === "string" && !/^(file|https?):\/\//i.test(file)) return file;
  try {
    return fileURLToPath(file as string | URL);
  } catch (cause) {
    throw new UsageError(`${name} must be a file's path or a file: URL`, { cause });
  }
}

export function pathsOf(name: string, files: unknown): string[] {
  if (!Array.isArray(files)) throw new UsageError(`${name} must be an array of paths`);
  return files.map((file) => pathOf(`each item of ${name}`, file));
}
