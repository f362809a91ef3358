import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { SOUND } from '../formats/graph/faults';
import { FLOWVET } from '../support/command';
import { folderWith } from '../support/folder';

const hasNeovim = /^NVIM v0\.(1[1-9]|[2-9]\d)/.test(
  spawnSync('nvim', ['--version'], { encoding: 'utf8' }).stdout ?? '',
);

it.skipIf(!hasNeovim)(
  'Neovim, set up as the docs say, gets a diagnostic and applies its quick fix (needs nvim 0.11)',
  () => {
    const [, setUp] = /```lua\n([^]*?)```/.exec(
      readFileSync(join(import.meta.dirname, '../../docs/editors.md'), 'utf8'),
    )!;
    const script = `${setUp}
vim.cmd('filetype on')
vim.cmd.edit('a.yaml')
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end))
local found = vim.diagnostic.get(0)[1]
io.stdout:write(found.code)
vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end))
vim.cmd.write()`;
    const cwd = folderWith({ 'a.yaml': SOUND.replace('target: check', 'target: chekc'), 'try.lua': script });
    symlinkSync(FLOWVET, join(cwd, 'flowvet'));
    const env = { PATH: [cwd, dirname(process.execPath), process.env.PATH].join(delimiter), HOME: cwd };
    const { stdout, stderr, status } = spawnSync('nvim', ['--clean', '--headless', '-n', '-l', 'try.lua'], {
      cwd,
      env,
      encoding: 'utf8',
    });
    expect([status, stdout], stderr).toEqual([0, 'unknown-target']);
    expect(readFileSync(join(cwd, 'a.yaml'), 'utf8')).toBe(SOUND);
  },
);
