import { isUtf8 } from 'node:buffer';
import { BOM, withoutBom } from '../base/text';

export type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be';

export interface DecodedText {
  /** Without its byte order mark. Bytes that could not be decoded are U+FFFD. */
  readonly text: string;
  readonly encoding: Encoding;
  /** Writing `text` back would not give the same bytes. */
  readonly lossy: boolean;
}

export function decode(bytes: Buffer): DecodedText {
  const [first, second] = bytes;
  // YAML starts with an ASCII character, so a zero byte beside it shows UTF-16 or UTF-32 that has no mark.
  if (first === 0 || (first === 0xfe && second === 0xff)) return decodeWide(bytes, 'utf-16be');
  if (second === 0 || (first === 0xff && second === 0xfe)) return decodeWide(bytes, 'utf-16le');
  const text = bytes.toString('utf8');
  const lossy = !isUtf8(bytes);
  return text.startsWith(BOM)
    ? { text: text.slice(1), encoding: 'utf-8-bom', lossy }
    : { text, encoding: 'utf-8', lossy };
}

/** Only UTF-16 with its mark is read in full. The rest is read well enough to tell a workflow, and to say so. */
function decodeWide(bytes: Buffer, encoding: 'utf-16le' | 'utf-16be'): DecodedText {
  const units = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  if (encoding === 'utf-16be') units.swap16();
  const written = units.toString('utf16le');
  const text = withoutBom(written.replaceAll('\0', ''));
  return { text, encoding, lossy: BOM + text !== written || units.length < bytes.length };
}

export function encode(text: string, encoding: Encoding): Buffer {
  switch (encoding) {
    case 'utf-8':
      return Buffer.from(text);
    case 'utf-8-bom':
      return Buffer.from(BOM + text);
    case 'utf-16le':
      return Buffer.from(BOM + text, 'utf16le');
    case 'utf-16be':
      return Buffer.from(BOM + text, 'utf16le').swap16();
  }
}
