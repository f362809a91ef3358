import './components.css';

export { Badge, type Tone } from './badge';
export { Button } from './button';
export { FindingsList, SeverityBadge } from './findings-list';
export { Message } from './message';
export { Section } from './section';
export { SourceLink } from './source-link';
export { Table } from './table';
