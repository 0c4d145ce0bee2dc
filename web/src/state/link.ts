// A link that carries a board in its fragment, which a browser never sends anywhere.

import { fromBase64, gunzip, gzip, toBase64 } from "../bytes";

const MARK = "#board=";
/** More than any board file that the library reads. */
const MOST_BYTES = 8 << 20;

export async function linkTo(toml: string): Promise<string> {
  const packed = toBase64(await gzip(toml))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return location.href.replace(/#.*/, "") + MARK + packed;
}

export function isLink(text: string): boolean {
  const trimmed = text.trim();
  return trimmed.includes(MARK) && /^(file:|https?:|#board=\S*$)/.test(trimmed);
}

/** The board file in a link to any copy of the page, unless the link is damaged. */
export async function boardIn(link: string): Promise<Uint8Array | undefined> {
  // Mail breaks long lines.
  const packed = link.slice(link.indexOf(MARK) + MARK.length).replaceAll(/\s/g, "");
  try {
    return await gunzip(fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/")), MOST_BYTES);
  } catch {
    return undefined;
  }
}
