import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

/** Without a browser its tests are skipped, but in CI they must fail. */
export const NO_BROWSER = executablePath === undefined && !process.env.CI;

export function launchChromium() {
  if (executablePath === undefined) throw new Error("there is no chromium on PATH");
  return chromium.launch({ executablePath });
}
