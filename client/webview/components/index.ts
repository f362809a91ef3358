import './components.css';

export { Badge, type Tone } from './badge';
export { Button } from './button';
export { FindingsList, type ListedFinding, SeverityBadge } from './findings-list';
export { Message } from './message';
export { Section } from './section';
export { SourceLink } from './source-link';
export { Table } from './table';
