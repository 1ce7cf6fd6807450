// A file's bytes as text to edit, and back again exactly.

export interface Encoding {
  charset: "utf-8" | "utf-16le" | "utf-16be";
  hasMark: boolean;
  newline: string;
  /** The bytes, a character each, of a file that the rest cannot describe: mixed endings, say. */
  original?: string;
}

export const plainEncoding: Encoding = { charset: "utf-8", hasMark: false, newline: "\n" };

const asCharacters = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

function read(bytes: Uint8Array): { text: string; encoding: Encoding } {
  const [a, b] = bytes;
  const isBig = a === 0 || (a === 0xfe && b === 0xff);
  const charset = isBig ? "utf-16be" : b === 0 || (a === 0xff && b === 0xfe) ? "utf-16le" : "utf-8";
  const whole = new TextDecoder(charset, { ignoreBOM: true }).decode(bytes);
  const hasMark = whole.startsWith("\ufeff");
  return {
    text: whole.slice(Number(hasMark)).replace(/\r\n?/g, "\n"),
    encoding: { charset, hasMark, newline: /\r\n?|\n/.exec(whole)?.[0] ?? "\n" },
  };
}

export function decode(bytes: Uint8Array): { text: string; encoding: Encoding } {
  const { text, encoding } = read(bytes);
  const again = encode(text, encoding);
  const isExact = again.length === bytes.length && again.every((byte, i) => byte === bytes[i]);
  return { text, encoding: isExact ? encoding : { ...encoding, original: asCharacters(bytes) } };
}

export function encode(text: string, encoding: Encoding): Uint8Array {
  const { charset, hasMark, newline, original } = encoding;
  const bytes = Uint8Array.from(original ?? "", (character) => character.charCodeAt(0));
  if (original && read(bytes).text === text) {
    return bytes;
  }
  const whole = (hasMark ? "\ufeff" : "") + text.replaceAll("\n", newline);
  if (charset === "utf-8") {
    return new TextEncoder().encode(whole);
  }
  const units = new DataView(new ArrayBuffer(2 * whole.length));
  for (let i = 0; i < whole.length; ++i) {
    units.setUint16(2 * i, whole.charCodeAt(i), charset === "utf-16le");
  }
  return new Uint8Array(units.buffer);
}
