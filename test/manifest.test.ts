import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { activationEvents, contributes, icon } from '../package.json';

describe('the extension’s manifest', () => {
  it('claims no language of its own, so other extensions keep their files', () => {
    expect(contributes).not.toHaveProperty('languages');
    expect(activationEvents).toContain('onLanguage:yaml');
  });

  it('describes every setting', () => {
    const settings = Object.entries<any>(contributes.configuration.properties);
    expect(settings.filter(([, setting]) => !setting.description && !setting.markdownDescription)).toEqual([]);
  });

  it('names an icon and walkthrough pages that exist', () => {
    const paths = [icon, ...contributes.walkthroughs[0].steps.map(({ media }) => media.markdown)];
    expect(paths.filter((path) => !existsSync(join(import.meta.dirname, '..', path)))).toEqual([]);
  });
});
