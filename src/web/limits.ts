/** The protocol's limits that forms enforce, repeated because importing them would bundle zod. */
export const INPUT_LIMITS = {
  messageChars: 20_000,
  factChars: 2_000,
  titleChars: 200,
  pictureBytes: 25 * 2 ** 20,
} as const;
