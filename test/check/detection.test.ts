import { describe, expect, it } from 'vitest';
import { SOUND } from '../formats/graph/faults';
import { analyse, summary } from '../support/checking';

describe('other files', () => {
  it.each(
    Object.entries({
      'GitHub Actions':
        'on: push\njobs:\n  build:\n    runs-on: ubuntu-latest\n    steps:\n      - id: one\n        run: make\n',
      CircleCI: 'version: 2.1\njobs:\n  build:\n    steps: [checkout]\nworkflows:\n  main:\n    jobs: [build]\n',
      Compose: 'services:\n  web:\n    image: nginx\n',
      Kubernetes:
        'apiVersion: v1\nkind: ConfigMap\ndata:\n  flow: |\n    entry_point: a\n    nodes:\n      - id: a\n---\nkind: Pod\n',
      'kind, in a second document': 'kind: Pod\n---\napiVersion: v1\nkind: Cluster\nnodes:\n  - role: worker\n',
      Argo: 'apiVersion: argoproj.io/v1alpha1\nkind: Workflow\nspec:\n  entrypoint: main\nstatus:\n  nodes:\n    main: { id: main, type: Pod }\n',
      kind: 'kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\nnodes:\n  - role: control-plane\n  - role: worker\n',
      Buildkite: 'agents:\n  queue: default\nsteps:\n  - label: test\n    command: make test\n',
      'Buildkite with a list of agents':
        'agents:\n  - queue=default\nsteps:\n  - id: test\n    command: make test\n  - wait\n',
      n8n: '{"name": "x", "nodes": [{"id": "1", "name": "Start", "type": "n8n-nodes-base.start", "position": [0, 0]}], "connections": {}}',
      'React Flow':
        '{"nodes": [{"id": "1", "type": "agent", "position": {"x": 0}, "data": {}}], "edges": [{"id": "e", "source": "1", "target": "2"}]}',
      'a plain graph': 'nodes:\n  - { id: a, label: A }\nedges:\n  - { source: a, target: b }\n',
      'a Helm template': 'kind: Cluster\nnodes:\n  {{- range .Values.nodes }}\n  - role: {{ . }}\n  {{- end }}\n',
      'broken YAML': 'a: [\n\tb: "',
      nothing: '',
    }),
  )('get nothing: %s', async (_, text) => {
    const analysis = await analyse(text, { path: text.startsWith('{') ? 'other.json' : 'other.yaml' });
    expect([analysis.format?.name, analysis.findings]).toEqual([undefined, []]);
  });
});

it('reports an unquoted template that goes on in a second line', async () => {
  const { findings } = await analyse(SOUND.replace('Sort the bugs.', '{{fetch}} holds bugs,\n      so sort them.'));
  expect(findings.filter(({ layer }) => layer === 'syntax')).toMatchObject([{ severity: 'critical' }]);
});

describe('the format', () => {
  const files = { 'flowvet.yaml': 'formats: { "flows/*.yaml": victor }' };

  it('comes from the flag, then the directive, then the configuration, then the content', async () => {
    const directed = `# flowvet: format=veritas\n${SOUND}`;
    const path = 'flows/a.yaml';
    const analyses = [
      analyse(directed, { path, files, format: 'graph' }),
      analyse(directed, { path, files }),
      analyse(SOUND, { path, files }),
      analyse(SOUND, { files }),
    ];
    expect((await Promise.all(analyses)).map(({ format }) => format?.name)).toEqual([
      'graph',
      'veritas',
      'victor',
      'graph',
    ]);
  });

  it('is not set by a directive inside a prompt', async () => {
    expect((await analyse('text: |\n  # flowvet: format=graph\n')).format).toBeUndefined();
  });

  it('survives a misspelt directive, which is reported', async () => {
    expect(summary((await analyse(`# flowvet: format=grpah\n${SOUND}`)).findings)).toEqual([
      'warning invalid-directive: # flowvet: format=grpah',
    ]);
  });

  it('survives any one line being half typed', async () => {
    const lines = SOUND.split('\n');
    for (const [index, line] of lines.entries()) {
      const text = lines.with(index, line.slice(0, Math.ceil(line.length * 0.7))).join('\n');
      expect((await analyse(text)).format?.name, text).toBe('graph');
    }
  });
});
