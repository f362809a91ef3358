import type { Services } from '../shell/services';

export const activate: (services: Services) => void = () => undefined;
