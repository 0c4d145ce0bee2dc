// Bytes to and from text, and in and out of gzip.

type Bytes = Uint8Array<ArrayBuffer>;

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  return bytes;
}

export function toBase64(bytes: Bytes): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export async function gzip(text: string): Promise<Bytes> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Fails if the bytes are damaged, which gzip's checksum shows, or unpack to more than the limit. */
export async function gunzip(bytes: Bytes, limit = Infinity): Promise<Bytes> {
  let length = 0;
  const guard = new TransformStream<Bytes, Bytes>({
    transform(chunk, output) {
      length += chunk.length;
      if (length > limit) throw new RangeError("too long");
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(guard);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
