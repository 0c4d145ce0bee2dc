// Comparing the board with another, which it keeps a copy of as its baseline.

import type { JSX } from "preact";
import { useAnswer } from "../engine/hooks";
import type { Board } from "../engine/protocol";
import { addBoard } from "../state/boards";
import { builtIn, catalogue, readBoard } from "../state/library";
import { notice } from "../state/notices";
import { inTurn } from "../state/queue";
import { find, listedDocs } from "../state/shelf";
import { doc, setOwn } from "../state/work";
import { Choice, Switch } from "../ui/fields";
import type { Option } from "../ui/fields";
import { Section, count } from "../ui/parts";
import { Live, Report } from "../ui/reports";
import { Thumbnail, useBoard } from "../ui/Thumbnail";
import { questionsOf } from "./terms";

/** `source` is the id of a doc, or the name of a built-in board. */
function keepAsBaseline(source: string): void {
  void inTurn(async () => {
    const { reply } = await readBoard(find(source)?.toml ?? builtIn(source));
    const before = doc.peek().baseline;
    if (!reply?.board || reply.board.toml === before) return;
    setOwn({ baseline: reply.board.toml });
    if (!before) return;
    notice.value = {
      words: ["The baseline has been replaced."],
      action: { words: "Put the old one back", run: () => setOwn({ baseline: before }) },
    };
  });
}

function contents(kept: Board): string {
  const snakes = kept.jumps.filter(({ kind }) => kind === "snake").length;
  return [
    count(kept.size, "square"),
    count(snakes, "snake"),
    count(kept.jumps.length - snakes, "ladder"),
    count(questionsOf(kept).length, "question"),
  ].join(", ");
}

function Difference(): JSX.Element {
  const { toml, baseline, shares_table } = doc.value;
  const status = useAnswer("compare", { toml, baseline, shares_table });
  return (
    <Live status={status}>
      {status.reply && <Report view={status.reply} charts={["distribution"]} />}
    </Live>
  );
}

function Kept(): JSX.Element {
  const { toml, baseline, shares_table } = doc.value;
  const kept = useBoard(baseline);
  const isSame = baseline === toml;
  return (
    <>
      <div class="baseline">
        <Thumbnail board={kept} />
        <div>
          <h3>The baseline: {kept?.name}</h3>
          <p class="about">{kept && contents(kept)}</p>
          <button disabled={isSame} onClick={() => kept && void addBoard(kept)}>
            Open it as a board
          </button>
        </div>
      </div>
      <Switch
        label="Play the baseline with this board's players and pace"
        value={shares_table}
        onCommit={(isOn) => setOwn({ shares_table: isOn })}
      />
      {isSame ? (
        <p class="finding">The board is as its baseline. Change it, and see the difference here.</p>
      ) : (
        <Difference />
      )}
    </>
  );
}

export function Baseline(): JSX.Element {
  const { id, baseline } = doc.value;
  const others = listedDocs().filter((other) => other.id !== id);
  const options: Option[] = [
    ["", baseline ? "Another board…" : "Choose a board…"],
    [id, "This board, as it is now"],
    ...others.map((other): Option => [other.id, other.name]),
    ...catalogue.boards.map(({ name }): Option => [name, `The example “${name}”`]),
  ];
  return (
    <Section title="Compare">
      <Choice
        label="Compare it with"
        help={baseline ? "" : "A copy of it is kept as the baseline, to hold every change against."}
        options={options}
        value=""
        onCommit={(source) => (source ? keepAsBaseline(source) : undefined)}
      />
      {baseline && <Kept />}
    </Section>
  );
}
