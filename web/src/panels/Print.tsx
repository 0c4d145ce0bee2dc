import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks";
import { board, catalogue } from "../state/work";
import { download } from "../ui/download";
import { Choice, Field, Tick } from "../ui/fields";
import { useSubject } from "../ui/Panel";
import { Live, capitalised } from "../ui/parts";

export function Print(): JSX.Element {
  const [title, setTitle] = useState("");
  const [paper, setPaper] = useState(catalogue.papers[0] ?? "");
  const [arrows, setArrows] = useState("true");
  const [plain, setPlain] = useState("false");
  const toml = useSubject()?.toml;
  const choices = { title, paper, arrows: arrows === "true", black_and_white: plain === "true" };
  const status = useAnswer("sheet", toml ? { toml, ...choices } : undefined);
  const svg = (toml && status.reply) ?? "";

  // While this panel is open, printing gives the sheet alone.
  useEffect(() => {
    const sheet = document.getElementById("sheet");
    if (sheet) sheet.innerHTML = svg;
  }, [svg]);

  return (
    <>
      <div class="fields">
        <Field label="Title" placeholder={board.value.name} value={title} onCommit={setTitle} />
        <Choice
          label="Paper"
          options={catalogue.papers.map((name) => [name, capitalised(name)])}
          value={paper}
          onCommit={setPaper}
        />
        <Tick label="Arrows to show the way" value={arrows} onCommit={setArrows} />
        <Tick label="Black and white" value={plain} onCommit={setPlain} />
      </div>
      <p class="buttons">
        <button class="main" disabled={!svg || status.isBusy} onClick={() => print()}>
          Print
        </button>
        <button
          disabled={!svg || status.isBusy}
          onClick={() => download(`${board.value.name}.svg`, svg)}
        >
          Save as SVG
        </button>
      </p>
      <Live status={status}>
        {svg && (
          <img
            class="sheet"
            alt="The sheet as it will be printed"
            src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
          />
        )}
      </Live>
    </>
  );
}
