export interface IndexWarning {
  path: string;
  message: string;
}

export const warningText = ({ path, message }: IndexWarning): string => `${path}: ${message}`;
