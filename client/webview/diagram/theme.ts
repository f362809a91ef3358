import { styleSheet } from '../../../server/src/diagram/picture/style';

/** The content security policy allows no `<style>` element, so the drawing's sheet is built as an object. */
export function adoptDrawingStyle(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    styleSheet({
      paper: 'var(--vscode-editor-background)',
      ink: 'var(--vscode-editor-foreground)',
      muted: 'var(--diagram-line)',
      blue: 'var(--vscode-charts-blue)',
      green: 'var(--vscode-charts-green)',
      yellow: 'var(--vscode-charts-yellow)',
      purple: 'var(--vscode-charts-purple)',
      red: 'var(--vscode-charts-red)',
    }),
  );
  document.adoptedStyleSheets.push(sheet);
}
