// Putting a class's own questions on the board.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { inspect } from "../board/Inspector";
import { useAnswer } from "../engine/hooks";
import type { Part, Refusal } from "../engine/protocol";
import { editKeepingVersion } from "../state/boards";
import { notice } from "../state/notices";
import { inTurn } from "../state/queue";
import { board, doc, edit, setOwn, undo } from "../state/work";
import type { Run } from "../state/work";
import { Act, Switch, Text } from "../ui/fields";
import { Section, count } from "../ui/parts";
import { TermsFields, chosenTerms, questionsOf, usualTerms } from "./terms";
import type { Asking } from "./terms";

const MARKS = { square: "", ladder: "↑", snake: "↓" };

/** The whole list, to show that it was read as it was meant. */
function Preview({ listed }: { listed: { question: string; answer: string }[] }): JSX.Element {
  const unanswered = listed.filter(({ answer }) => !answer).length;
  return (
    <div class="preview">
      <p>
        That reads as {count(listed.length, "question")}
        {unanswered > 0 && `, ${unanswered} with no answer`}:
      </p>
      <ol tabindex={0} aria-label="The list, as it was read">
        {listed.map(({ question, answer }) => (
          <li>
            <span dir="auto">{question}</span>{" "}
            {answer ? <em dir="auto">{answer}</em> : <mark>no answer</mark>}
          </li>
        ))}
      </ol>
    </div>
  );
}

function List({ present }: { present: number }): JSX.Element {
  const { list } = doc.value;
  const listed = useAnswer("read_questions", { list }).reply ?? [];
  const [on_ladders, setOnLadders] = useState(false);

  async function spread(): Promise<Refusal | undefined> {
    const terms = await inTurn(usualTerms);
    const change = { change: "spread", list: doc.peek().list, on_ladders, terms } as const;
    const refusal = await (present > 0
      ? editKeepingVersion(change, "its questions were replaced")
      : edit(change));
    if (!refusal) document.querySelector(".pane")?.scrollTo(0, 0);
    if (!refusal && present > 0) {
      notice.value = {
        words: [`Your list has replaced the ${count(present, "question")} that the board had.`],
        action: { words: "Undo", run: undo },
      };
    }
    return refusal;
  }

  return (
    <Section title={present > 0 ? "Your list, as you pasted it" : "Your questions"}>
      <Text
        label="Paste two columns from a spreadsheet, or type one question to a line"
        rows={4}
        placeholder={"What is 7 × 8? 56\nSpell “because” | b-e-c-a-u-s-e"}
        help="If you type, put the answer after the question mark, or after a |."
        value={list}
        onCommit={(typed, run) => setOwn({ list: typed }, run)}
      />
      {listed.length > 0 && <Preview listed={listed} />}
      <Switch
        label="Put one on each ladder, to be answered before you climb"
        help="The rest are spread over the squares."
        value={on_ladders}
        onCommit={setOnLadders}
      />
      <Act isMain disabled={listed.length === 0} onCommit={spread}>
        {present > 0 ? "Replace the board's questions with these" : "Put them on the board"}
      </Act>
    </Section>
  );
}

function OnTheBoard({ questions }: { questions: Asking[] }): JSX.Element {
  const removeAll = (): Promise<Refusal | undefined> =>
    editKeepingVersion(
      [
        { change: "questions", part: { key: "label", value: "" } },
        { change: "questions", part: { key: "asks", value: null } },
      ],
      "its questions were taken off",
    );
  return (
    <Section title={`${count(questions.length, "question")} on the board`}>
      <ul class="questions">
        {questions.map(({ at, on, label, answer }) => (
          <li key={`${on} ${at}`}>
            <button onClick={() => inspect(at)}>
              <b class={on} title={on}>
                {at}
                {MARKS[on]}
              </b>
              <span dir="auto">{label ?? "Any question"}</span>
              <em dir="auto">{answer}</em>
            </button>
          </li>
        ))}
      </ul>
      <Act onCommit={removeAll}>Take them all off the board</Act>
    </Section>
  );
}

function setForAll(part: Part, run?: Run): Promise<Refusal | undefined> {
  const key = part.key === "effect" ? "right" : part.key;
  chosenTerms.value = { ...chosenTerms.peek(), [key]: part.value };
  return edit({ change: "questions", part }, run);
}

export function Questions(): JSX.Element {
  const questions = questionsOf(board.value);
  const places = questions.map(({ on }) => on);
  const list = <List key="list" present={questions.length} />;
  const terms = (
    <Section key="terms" title="Right and wrong">
      <p class="about">A change here is for every question. To change one, tap its square.</p>
      <TermsFields
        terms={usualTerms()}
        on={places.length > 0 ? places : ["square"]}
        set={setForAll}
      />
    </Section>
  );
  // Once the board has questions they come first, since the list may no longer be the same as them.
  if (questions.length === 0) return <>{[list, terms]}</>;
  return <>{[<OnTheBoard key="board" questions={questions} />, terms, list]}</>;
}
