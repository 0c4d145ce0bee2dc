// The one part of the page that scrolls, where there is room for the rest to stay still.

import type { JSX } from "preact";
import { Inspector } from "../board/Inspector";
import type { Following } from "../engine/hooks";
import { Play } from "../play/Play";
import { TABS, selected, showTab, tab } from "../state/view";
import { Build } from "../tabs/Build";
import { Improve } from "../tabs/Improve";
import { Questions } from "../tabs/Questions";
import { Results } from "../tabs/Results";
import { Rules } from "../tabs/Rules";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

function onKeyDown(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (!step) return;
  const next = TABS.at((TABS.indexOf(tab.peek()) + step) % TABS.length) ?? "Build";
  showTab(next);
  document.getElementById(`tab-${next}`)?.focus();
}

export function Tabs({ figures }: { figures: Following<"answer"> }): JSX.Element {
  const present = tab.value;
  const panes = {
    Build: <Build />,
    Rules: <Rules />,
    Questions: <Questions />,
    Results: <Results figures={figures} />,
    Play: <Play usual={figures.reply?.usual_turns} />,
    Improve: <Improve />,
  };
  return (
    <div class="tabs">
      <div role="tablist" aria-label="What to do" onKeyDown={onKeyDown}>
        {TABS.map((name) => (
          <button
            id={`tab-${name}`}
            role="tab"
            aria-selected={name === present}
            tabindex={name === present ? 0 : -1}
            onClick={() => showTab(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {selected.value && <Inspector {...selected.value} />}
      {/* It is only hidden under a square's details, so that it is still as it was afterwards. */}
      <div
        key={present}
        class={selected.value ? "pane covered" : "pane"}
        role="tabpanel"
        aria-labelledby={`tab-${present}`}
      >
        {panes[present]}
      </div>
    </div>
  );
}
