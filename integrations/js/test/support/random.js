/**
 * Numbers from 0 up to 1, by Park and Miller's generator. They are the same in every run.
 * @param {number} seed
 */
export function seeded(seed) {
  let state = 1 + ((seed * 48_271_123) % 2_147_483_646);
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}
