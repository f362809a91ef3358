import { join } from 'node:path';
import { runTests, runVSCodeCommand } from '@vscode/test-electron';
import { installedFlowvet, inTemporaryFolder, VSIX } from './paths';
import { writeSettings } from './profile';
import { prepareSuite, type Tally } from './suite';

/** Runs the Mocha suite in desktop VS Code, which is downloaded on first use. */
export function runOnDesktop(filter: string): Promise<Tally> {
  return inTemporaryFolder(async (folder) => {
    const suite = await prepareSuite(folder, filter);
    if (!suite) return { passed: 0, failed: 0 };
    const [data, extensions] = [join(folder, 'data'), join(folder, 'extensions')];
    const profile = [`--user-data-dir=${data}`, `--extensions-dir=${extensions}`];
    writeSettings(data);
    await runVSCodeCommand([...profile, '--install-extension', VSIX]);
    await runTests({
      extensionDevelopmentPath: installedFlowvet(extensions),
      extensionTestsPath: suite.entry,
      extensionTestsEnv: suite.env,
      launchArgs: [suite.workspace, ...profile],
    });
    return suite.tally();
  });
}
