// Runs the library away from the page, one request at a time.

import { ask, initSync } from "../generated/engine.js";
import type { FromWorker, ToWorker } from "./protocol";

function post(message: FromWorker): void {
  self.postMessage(message);
}

self.addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      initSync({ module: data.module });
    } else {
      post({ answer: ask(data.request, data.file, (progress: string) => post({ progress })) });
    }
  } catch {
    // The module has run out of memory, and cannot be used again.
    post({ crashed: true });
  }
});
