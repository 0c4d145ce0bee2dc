import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import { load, save } from "../state/storage";
import { useSubject } from "../ui/Panel";
import { Live, Report } from "../ui/parts";

export function OwnGames(): JSX.Element {
  const [games, setGames] = useState(load("games") ?? "");
  const subject = useSubject();
  const hasGames = games.trim() !== "";
  const status = useAnswer("verify", subject && hasGames ? { ...subject, games } : undefined);

  function onInput(text: string): void {
    setGames(text);
    save("games", text);
  }

  return (
    <>
      <div class="field">
        <label for="own-games">The turns that the winner took, in each game that you played</label>
        <textarea
          id="own-games"
          rows={3}
          placeholder="31, 18, 64, 27, 42"
          aria-describedby="own-games-help"
          value={games}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
        <small id="own-games-help">
          Type a list, or paste from a spreadsheet. A tally needs the headings turns and count.
        </small>
      </div>
      {hasGames && (
        <Live status={status}>
          {status.reply && <Report view={status.reply} charts={["own-games"]} />}
        </Live>
      )}
    </>
  );
}
