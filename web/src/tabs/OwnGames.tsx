// The games that a class has played, on the board's curve.

import type { JSX } from "preact";
import { useAnswer } from "../engine/hooks";
import { notice } from "../state/notices";
import { doc, setOwn } from "../state/work";
import { Text } from "../ui/fields";
import { count } from "../ui/parts";
import { Live, Report } from "../ui/reports";

function removeLast(played: number[]): void {
  setOwn({ played: played.slice(0, -1) });
  notice.value = {
    words: [`The game of ${played.at(-1)} turns is removed.`],
    action: { words: "Put it back", run: () => setOwn({ played }) },
  };
}

function Verdict(): JSX.Element {
  const { toml, games, played } = doc.value;
  const status = useAnswer("verify", { toml, games, played });
  return (
    <Live status={status}>
      {status.reply && <Report view={status.reply} charts={["own-games"]} />}
    </Live>
  );
}

export function OwnGames(): JSX.Element {
  const { games, played } = doc.value;
  return (
    <>
      <Text
        label="The turns that the winner took, in each game that you played"
        rows={2}
        placeholder="31, 18, 64, 27, 42"
        help="Type a list, or paste from a spreadsheet. A tally needs the headings turns and count."
        value={games}
        onCommit={(typed, run) => setOwn({ games: typed }, run)}
      />
      {played.length > 0 && (
        <p class="buttons">
          {count(played.length, "game")} played on this page, won in {played.join(", ")} turns.
          <button onClick={() => removeLast(played)}>Remove the last</button>
        </p>
      )}
      {(games.trim() !== "" || played.length > 0) && <Verdict />}
    </>
  );
}
