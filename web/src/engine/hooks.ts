// Two ways for a part of the page to use an engine of its own.

import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { Engine } from "./engine";
import type { Answer, Question, Request } from "./protocol";

export type Status<Q extends Question> = Answer<Q> & { isBusy: boolean };

/** How long outdated work may go on. Most ends sooner, which spares starting a new worker. */
const PATIENCE_MS = 200;

/** Keeps an answer up to date with a request that changes. */
class Follower<Q extends Question> {
  readonly status = signal<Status<Q>>({ isBusy: true });
  readonly engine = new Engine();
  #next: Request<Q> | undefined;
  #isWorking = false;
  #impatience: number | undefined;

  constructor(readonly question: Q) {}

  follow(request: Request<Q>): void {
    this.#next = request;
    if (this.#isWorking) {
      this.#impatience ??= window.setTimeout(() => this.engine.stop(), PATIENCE_MS);
    } else {
      void this.#work();
    }
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    this.status.value = { ...this.status.peek(), isBusy: true };
    while (this.#next) {
      const request = this.#next;
      this.#next = undefined;
      const answer = await this.engine.ask(this.question, request);
      clearTimeout(this.#impatience);
      this.#impatience = undefined;
      if (answer.reply || answer.refusal) {
        this.status.value = { ...answer, isBusy: this.#next !== undefined };
      }
    }
    this.#isWorking = false;
  }
}

/** The answer to the latest request. Without a request, nothing is asked. */
export function useAnswer<Q extends Question>(question: Q, request?: Request<Q>): Status<Q> {
  const follower = useMemo(() => new Follower(question), [question]);
  useLayoutEffect(() => {
    if (request) follower.follow(request);
  }, [follower, JSON.stringify(request)]);
  useEffect(() => () => follower.engine.stop(), [follower]);
  return follower.status.value;
}

/** Long work that is begun by a button. If it is stopped, its last progress stays as its reply. */
export class Job<Q extends Question> {
  readonly status = signal<Status<Q>>({ isBusy: false });
  /** What the reply is about. */
  readonly request = signal<Request<Q> | undefined>(undefined);
  readonly #engine = new Engine();

  constructor(readonly question: Q) {}

  async start(request: Request<Q>): Promise<void> {
    if (this.status.peek().isBusy) return;
    this.request.value = request;
    this.status.value = { isBusy: true };
    const answer = await this.#engine.ask(this.question, request, {
      onProgress: (reply) => (this.status.value = { reply, isBusy: true }),
    });
    this.status.value = { ...this.status.peek(), ...answer, isBusy: false };
  }

  stop(): void {
    this.#engine.stop();
  }
}

export function useJob<Q extends Question>(question: Q): Job<Q> {
  const job = useMemo(() => new Job(question), [question]);
  useEffect(() => () => job.stop(), [job]);
  return job;
}
