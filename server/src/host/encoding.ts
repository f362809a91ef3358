import { isUtf8 } from 'node:buffer';

export type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be';

export interface DecodedText {
  /** Without its byte order mark. Bytes that could not be decoded are U+FFFD. */
  readonly text: string;
  readonly encoding: Encoding;
  /** Some bytes could not be decoded, so writing `text` back would lose them. */
  readonly lossy: boolean;
}

const BOM = '\uFEFF';

export function decode(bytes: Buffer): DecodedText {
  const mark = bytes.subarray(0, 2).toString('hex');
  if (mark === 'fffe' || mark === 'feff') {
    const units = Buffer.from(bytes.subarray(2, bytes.length - (bytes.length % 2)));
    const encoding = mark === 'fffe' ? 'utf-16le' : 'utf-16be';
    if (encoding === 'utf-16be') units.swap16();
    return { text: units.toString('utf16le'), encoding, lossy: bytes.length % 2 === 1 };
  }
  const text = bytes.toString('utf8');
  const lossy = !isUtf8(bytes);
  return text.startsWith(BOM)
    ? { text: text.slice(1), encoding: 'utf-8-bom', lossy }
    : { text, encoding: 'utf-8', lossy };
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
