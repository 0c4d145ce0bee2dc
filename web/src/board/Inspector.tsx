// The details of one square, and of any jump that starts or ends there.

import type { JSX } from "preact";
import type { Jump } from "../engine/protocol";
import { board, edit, selected } from "../state/work";
import { Field, Tick } from "../ui/fields";
import { capitalised } from "../ui/parts";

function JumpFields({ jump }: { jump: Jump }): JSX.Element {
  const at = jump.from;
  const set = (key: "to" | "label" | "to_label" | "chance") => (value: string) =>
    edit({ change: "jump", at, key, value });
  async function moveStart(value: string) {
    const refusal = await edit({ change: "jump", at, key: "from", value });
    if (!refusal && selected.peek() === at) selected.value = Number(value);
    return refusal;
  }

  return (
    <fieldset>
      <legend class={jump.kind}>
        {capitalised(jump.kind)} from {jump.from} to {jump.to}
      </legend>
      <div class="fields narrow">
        <Field label="From" kind="number" value={String(jump.from)} onCommit={moveStart} />
        <Field label="To" kind="number" value={String(jump.to)} onCommit={set("to")} />
        <Field
          label="Chance"
          placeholder="1/2 or 50%"
          value={jump.chance}
          onCommit={set("chance")}
        />
      </div>
      <div class="fields">
        <Field label="Words at its start" value={jump.label ?? ""} onCommit={set("label")} />
        <Field label="Words at its end" value={jump.to_label ?? ""} onCommit={set("to_label")} />
      </div>
      <button onClick={() => void edit({ change: "remove_jump", at })}>
        Remove this {jump.kind}
      </button>
    </fieldset>
  );
}

export function Inspector(): JSX.Element | null {
  const at = selected.value;
  if (at === undefined) return null;
  const jumps = board.value.jumps.filter((jump) => jump.from === at || jump.to === at);
  const special = board.value.special.find((it) => it.at === at);
  const set = (key: "miss" | "again" | "label") => (value: string) =>
    edit({ change: "square", at, key, value });

  return (
    <section class="inspector" key={at} aria-label={`Square ${at}`}>
      <header>
        <h2>Square {at}</h2>
        <button onClick={() => (selected.value = undefined)}>Done</button>
      </header>
      {jumps.slice(0, 6).map((jump) => (
        <JumpFields key={jump.from} jump={jump} />
      ))}
      <div class="fields">
        {!jumps.some((jump) => jump.from === at) && (
          <Field
            label="Add a snake or ladder to"
            kind="number"
            placeholder="square"
            value=""
            onCommit={(to) => edit({ change: "add_jump", from: String(at), to })}
          />
        )}
        <Field label="Words on the square" value={special?.label ?? ""} onCommit={set("label")} />
        <Field
          label="Turns to miss"
          kind="number"
          value={String(special?.miss ?? 0)}
          onCommit={set("miss")}
        />
        <Tick label="Roll again" value={String(special?.again ?? false)} onCommit={set("again")} />
      </div>
    </section>
  );
}
