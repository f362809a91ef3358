const SECRET_KEY = String.raw`(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|(?:api|access|secret|private)[_-]?key)`;

/** The last group that matched is the secret. Masking is undone afterwards, so a false alarm costs little. */
const PATTERNS = [
  /\b((?:sk|rk|pk)[-_][\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,})/g,
  /\b((?:AKIA|ASIA)[A-Z\d]{16}|AIza[\w-]{30,}|(?:hf|npm)_[A-Za-z\d]{20,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)/g,
  /\b(?:Bearer|Basic|Token) +(?=[a-z.]*[\dA-Z_-])([\w.~+/=-]{8,})/g,
  /:\/\/[^\s/:@]{0,200}:([^\s/@"'${\\]{1,200})@/g,
  /hooks\.slack\.com\/services\/([\w/]{10,})/g,
  new RegExp(
    String.raw`${SECRET_KEY}["']?[ \t]*[:=][ \t]*(?:"([^"\\\n]{4,})|'([^'\n]{4,})|([^\s"'\\,&}\]\`]{4,}))`,
    'gi',
  ),
  // A plain YAML value runs to the end of its line, whatever it holds.
  new RegExp(String.raw`^[ -]*[\w.-]*${SECRET_KEY}: +([^\s"'[#](?:(?! #)[^\r\n]){2,}[^\s,}\]])`, 'gim'),
  new RegExp(String.raw`--[\w-]{0,40}${SECRET_KEY} +["']?([^\s"'\\-][^\s"'\\]{3,})`, 'gi'),
  /[?&](?:key|sig|signature|auth)=([\w.%~+/=-]{6,})/gi,
  /\b([a-f\d]{32,})\b/gi,
  // Long, of mixed case and with digits: a line of a private key, or a key of a kind not named above.
  /(?<![\w+/=-])(?=[\w+/=-]{0,60}\d)(?=[\w+/=-]{0,60}[A-Z][a-z]?[A-Z])(?=[\w+/=-]{0,60}[a-z])([\w+/=-]{32,})/g,
];
const PRIVATE_KEY = /PRIVATE KEY-----([\w+/=\s\\]+)/g;
const BLOCK_VALUE = new RegExp(String.raw`^( *)[\w.-]*${SECRET_KEY}: *[|>].*((?:\r?\n\1 .*)+)`, 'gim');
/** A value that only names where the secret is kept. */
const REFERENCE = /^(?:[${<|>*&]|(?:process\.)?env\.|__HIDDEN_|(?:true|false|null|none)$)/i;

/** Whatever in a text looks like a secret. */
export function secretsIn(text: string): string[] {
  const single = PATTERNS.flatMap((pattern) =>
    [...text.matchAll(pattern)].map((match) => match.findLast(Boolean) ?? ''),
  );
  const keyLines = [...text.matchAll(PRIVATE_KEY)].flatMap(([, body = '']) => body.split(/\s|\\[nr]/));
  const blockLines = [...text.matchAll(BLOCK_VALUE)].flatMap(([, , body = '']) => body.split(/\s*\n\s*/));
  return [...single, ...[...keyLines, ...blockLines].filter((line) => line.length >= 4)].filter(
    (secret) => !REFERENCE.test(secret),
  );
}
