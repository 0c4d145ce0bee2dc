// Making a board better: by having its snakes and ladders placed, and by comparing it with another.

import type { JSX } from "preact";
import { Baseline } from "./Baseline";
import { Design } from "./Design";

export function Improve(): JSX.Element {
  return (
    <>
      <Design />
      <Baseline />
    </>
  );
}
