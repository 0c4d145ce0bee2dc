// Two ways for a part of the page to use an engine of its own.

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { Engine } from "./engine";
import type { Answer, Progress, Question, Request } from "./protocol";

export interface Status<Q extends Question> extends Answer<Q>, Progress<Q> {
  /** The request that the reply or the refusal is to. */
  about?: Request<Q>;
  isBusy: boolean;
}

/** How long work may run before newer work cuts it short. Most ends sooner, which spares starting a new worker. */
const PATIENCE_MS = 200;

/** Keeps an answer up to date with a request that changes. */
class Follower<Q extends Question> {
  readonly status = signal<Status<Q>>({ isBusy: true });
  /** Whether it was told to stop, and has not been asked anything since. */
  isStopped = false;
  readonly #engine = new Engine();
  #next: Request<Q> | undefined;
  /** When the work that is under way began. */
  #began: number | undefined;
  #impatience: number | undefined;

  constructor(readonly question: Q) {}

  follow(request: Request<Q>): void {
    this.#next = request;
    this.isStopped = false;
    if (this.#began === undefined) {
      void this.#work();
    } else {
      const wait = this.#began + PATIENCE_MS - performance.now();
      this.#impatience ??= window.setTimeout(() => this.#engine.stop(), wait);
    }
  }

  stop(): void {
    this.#next = undefined;
    this.isStopped = true;
    this.#engine.stop();
  }

  #update(changes: Partial<Status<Q>>): void {
    this.status.value = { ...this.status.peek(), ...changes };
  }

  async #work(): Promise<void> {
    while (this.#next) {
      const about = this.#next;
      this.#next = undefined;
      this.#began = performance.now();
      this.#update({ isBusy: true, share: undefined });
      const { reply, refusal } = await this.#engine.ask(this.question, about, {
        onProgress: (progress) =>
          this.#update(progress.reply ? { ...progress, about, refusal: undefined } : progress),
      });
      clearTimeout(this.#impatience);
      this.#impatience = undefined;
      this.#update({ share: undefined });
      if (reply !== undefined || refusal) this.#update({ reply, refusal, about });
    }
    this.#began = undefined;
    this.#update({ isBusy: false });
  }
}

export interface Following<Q extends Question> extends Status<Q> {
  /** Whether the reply is to the latest request. */
  isCurrent: boolean;
  stop(): void;
  retry(): void;
}

/** The answer to the latest request. Without a request, nothing is asked. */
export function useAnswer<Q extends Question>(question: Q, request?: Request<Q>): Following<Q> {
  const follower = useMemo(() => new Follower(question), [question]);
  const asked = JSON.stringify(request);
  const retry = (): void => request && follower.follow(request);
  useLayoutEffect(retry, [follower, asked]);
  useEffect(() => () => follower.stop(), [follower]);
  const status = follower.status.value;
  const isCurrent = JSON.stringify(status.about) === asked;
  // A new request is drawn once before its work begins, and must not look stopped then.
  const isBusy = status.isBusy || (!isCurrent && !follower.isStopped);
  return { ...status, isBusy, isCurrent, retry, stop: () => follower.stop() };
}

/** Long work that is begun by a button. If it is stopped, its last progress stays as its reply. */
export class Job<Q extends Question> {
  readonly status = signal<Status<Q>>({ isBusy: false });
  readonly #engine = new Engine();

  constructor(readonly question: Q) {}

  async start(about: Request<Q>): Promise<void> {
    if (this.status.peek().isBusy) return;
    this.status.value = { about, isBusy: true };
    const answer = await this.#engine.ask(this.question, about, {
      onProgress: (progress) => (this.status.value = { ...this.status.peek(), ...progress }),
    });
    this.status.value = { ...this.status.peek(), ...answer, isBusy: false };
  }

  stop(): void {
    this.#engine.stop();
  }

  /** Stops, and forgets what it found. */
  clear(): void {
    this.stop();
    this.status.value = { isBusy: false };
  }
}
