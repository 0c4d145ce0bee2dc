import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dialog } from "../state/view";

export function Dialog(props: {
  title: string;
  isWide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);

  // Its `close` event comes a moment late, and by then a refusal may have asked for it again.
  useLayoutEffect(() => {
    if (!element.current?.open) element.current?.showModal();
  }, [dialog.value]);

  function onClose(): void {
    if (element.current?.open === false) dialog.value = undefined;
  }

  // Closing it before it is removed gives the focus back to the button that opened it.
  useLayoutEffect(() => {
    const shown = element.current;
    return () => shown?.close();
  }, []);

  return (
    <dialog
      ref={element}
      class={props.isWide ? "wide" : ""}
      aria-labelledby="dialog-title"
      onClose={onClose}
    >
      <header>
        <h2 id="dialog-title">{props.title}</h2>
        <button onClick={() => (dialog.value = undefined)}>Close</button>
      </header>
      {props.children}
    </dialog>
  );
}
