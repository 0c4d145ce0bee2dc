// The library, in a worker that can be stopped at any moment.

import packed from "../generated/engine_bg.wasm.gz?inline";
import { fromBase64, gunzip } from "../bytes";
import { refusal } from "./protocol";
import type { Answer, FromWorker, Progress, Question, Request, ToWorker } from "./protocol";
import EngineWorker from "./worker?worker&inline";

const CRASH = refusal(
  "this needs more memory than a browser gives",
  "make the game smaller, or use the sim command on a computer",
);

let module: WebAssembly.Module;

/** Call it once, before any engine is asked. It fails in a browser without WebAssembly's vectors. */
export async function loadModule(): Promise<void> {
  const base64 = packed.slice(packed.indexOf(",") + 1);
  module = await WebAssembly.compile(await gunzip(fromBase64(base64)));
}

interface Waiting {
  resolve(answer: object): void;
  onProgress?(progress: never): void;
}

export interface Extras<Q extends Question> {
  file?: Uint8Array;
  onProgress?(progress: Progress<Q>): void;
}

export class Engine {
  #worker: Worker | undefined;
  /** The requests that were sent, oldest first. */
  #waiting: Waiting[] = [];

  ask<Q extends Question>(ask: Q, request: Request<Q>, extras: Extras<Q> = {}): Promise<Answer<Q>> {
    return new Promise((resolve) => {
      this.#waiting.push({ resolve, onProgress: extras.onProgress });
      this.#post({
        request: JSON.stringify({ ask, ...request }),
        file: extras.file ?? new Uint8Array(),
      });
    });
  }

  /** Ends the work, and gives every request that waits this answer. */
  stop(answer: object = {}): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const waiting of this.#waiting.splice(0)) {
      waiting.resolve(answer);
    }
  }

  #post(message: ToWorker): void {
    if (!this.#worker) {
      const worker = new EngineWorker();
      worker.addEventListener("message", ({ data }) => {
        if (worker === this.#worker) this.#receive(data);
      });
      worker.addEventListener("error", () => this.stop({ refusal: CRASH }));
      worker.postMessage({ module } satisfies ToWorker);
      this.#worker = worker;
    }
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker): void {
    if ("progress" in message) {
      this.#waiting[0]?.onProgress?.(JSON.parse(message.progress) as never);
    } else if ("answer" in message) {
      this.#waiting.shift()?.resolve(JSON.parse(message.answer));
    } else {
      this.stop({ refusal: CRASH });
    }
  }
}
