import { createContext } from "preact";
import type { ComponentChildren, JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Subject } from "../engine/protocol";
import { subject } from "../state/work";

const IsOpen = createContext(true);

/** A part that unfolds. Its contents are made when it is first opened, and then keep their state. */
export function Panel({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  const [isOpen, setOpen] = useState<boolean | undefined>(undefined);
  return (
    <details class="panel" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      <IsOpen.Provider value={isOpen ?? false}>
        {isOpen !== undefined && <div class="contents">{children}</div>}
      </IsOpen.Provider>
    </details>
  );
}

/** The board to ask about; or nothing in a panel that is closed, so that it costs no work. */
export function useSubject(): Subject | undefined {
  return useContext(IsOpen) ? subject.value : undefined;
}
