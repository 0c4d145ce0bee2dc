import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The browser that CHROMIUM names, or else the one on the path.
 * @returns {string} */
export function chromiumPath() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found =
    process.env.CHROMIUM ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("Chromium is not on the path; install it, or name it in CHROMIUM");
  return found;
}
