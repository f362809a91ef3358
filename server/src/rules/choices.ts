/** How many fixes a finding offers where each is only a guess. */
export const MOST_CHOICES = 5;
