import { describe, expect, it } from 'vitest';
import { gateOn, plan, printing } from './support';

/** A test's groups come before it, each with a ` > `. A name that starts with `!` fails. */
async function judged(criterion: string, ...tests: string[]) {
  const cases = tests.map((test) => {
    const name = test.replace(/^!/, '').replace('>', '&gt;');
    return `<testcase name="${name}">${test.startsWith('!') ? '<failure message="1 is not 2"/>' : ''}</testcase>`;
  });
  const files = { ...plan(criterion), ...printing('test', `<testsuite>${cases.join('')}</testsuite>`) };
  return (await gateOn(files, { plan: 'plan.yaml', tier: 1 })).criteria_results.details[0];
}

describe('a test as evidence', () => {
  it.each([
    ['pass', 'Login endpoint returns 200 on valid credentials', 'test_login_returns_200_for_valid_credentials'],
    ['pass', 'The token expires after 24 hours.', 'TestTokenShouldExpireAfter24Hours'],
    ['pass', 'Guests cannot delete posts', "guest can't delete a post"],
    ['pass', 'Retries three times', 'client: retries 3 times'],
    ['fail', 'Guests can read posts', '!guests can read posts'],
    ['unknown', 'Token expires after 24 hours', 'token expires after 12 hours'],
    ['unknown', 'Token expires after 24 hours', 'token expires after 24 minutes'],
    ['unknown', 'Token expires after 24 hours', 'token expires'],
    ['unknown', 'Accepts 1', 'accepts -1'],
    ['unknown', 'Takes < 5 ms', 'takes >5 ms'],
    ['unknown', 'Guests can delete posts', 'guests cannot delete posts'],
    ['unknown', 'Returns the password', 'never returns the password'],
    ['unknown', 'Returns the password', 'without a session: returns the password'],
    ['unknown', 'Works with a token', 'works without a token'],
    ['unknown', 'Accepts valid input', 'accepts invalid input'],
    ['unknown', 'Users can delete posts', 'admin users can delete posts'],
    ['unknown', 'Converts miles to metres', 'converts metres to miles'],
    ['pass', 'Login returns 401 for a wrong password', 'should return 401 for wrong passwords on login'],
    ['pass', 'Login returns 401 for a wrong password', 'test_login_with_wrong_password_returns_401'],
    ['pass', 'Login returns 401 for a wrong password', 'login responds with status 401 when the password is incorrect'],
    ['pass', 'Login returns 401 for a wrong password', 'when the password is wrong, login should return HTTP 401'],
    [
      'pass',
      'Login returns 401 for a wrong password',
      'POST /api/login > with a wrong password > returns 401 Unauthorized',
    ],
    ['pass', 'Login returns 401 for a wrong password', 'LoginController > returns 401 given a wrong password'],
    ['pass', 'JWT token contains user_id, email, and role claims', 'JWT contains user_id, email, role'],
    ['pass', 'Endpoint rate-limited to prevent brute-force attacks', 'Rate limiting prevents brute-force attacks'],
    ['pass', 'Returns 401 on invalid credentials', 'Login returns 401 on invalid credentials'],
    ['pass', 'Invalid emails are rejected', 'rejects an invalid email'],
    ['pass', 'Posts cannot be deleted by guests', 'guests cannot delete posts'],
    ['pass', 'The account is locked after 5 failed attempts', 'after five failed attempts, locks the account'],
    ['pass', 'Empty input returns an empty list', 'returns an empty list for empty input'],
    ['pass', 'Login returns 401 for a wrong password', 'TestLogin > test_wrong_password_returns_401'],
    ['unknown', 'Admins send alerts', 'sends alerts for admins'],
    ['pass', 'Errors are logged', 'logs errors'],
    ['pass', 'Shows a banner for guests on mobile', 'on mobile, displays a banner for guests'],
    ['pass', 'Returns 401 without a token', 'returns 401 with no token'],
    ['unknown', 'Login returns 401 for a wrong password', 'should return 403 for wrong passwords on login'],
    ['unknown', 'Login returns 401 for a wrong password', 'should not return 401 for wrong passwords on login'],
    ['unknown', 'Login returns 401 for a wrong password', 'should return 401 for wrong passwords on signup'],
    ['unknown', 'Login returns 401 for a wrong password', 'returns 401 for a wrong login on password'],
    ['unknown', 'Login returns 401 for a wrong password', 'login returns 401 unless the password is wrong'],
    ['unknown', 'Login returns 401 for a wrong password', 'login returns 401 when the password is not wrong'],
    ['unknown', 'Login returns 401 for a wrong password', 'for admins > login returns 401 for a wrong password'],
    ['unknown', 'Login returns 401 for a wrong password', 'test_login_invalid'],
    ['unknown', 'Admins can block users', 'users can block admins'],
    ['unknown', 'Admins can block users', 'admins can be blocked by users'],
    ['unknown', 'Users are blocked by admins', 'admins are blocked by users'],
    ['unknown', 'The sender is blocked', 'the sender can block'],
    ['unknown', 'Admins can reset passwords', 'resets passwords for admins'],
    ['unknown', 'Replaces tabs with spaces', 'replaces spaces with tabs'],
    ['unknown', 'The client depends on the server', 'the server depends on the client'],
    ['unknown', 'Lint runs before build', 'build runs before lint'],
    ['unknown', 'Retries 3 times in 5 seconds', 'retries 5 times in 3 seconds'],
    ['unknown', 'Returns 403 for owners with guests', 'returns 403 for guests with owners'],
    [
      'unknown',
      'Returns 200 for members and returns 401 on guests',
      'returns 200 on guests and returns 401 for members',
    ],
    ['unknown', 'Does not retry on success', 'retries on no success'],
    ['unknown', 'Users can delete posts', 'admin users > can delete posts'],
    ['unknown', 'Users can log in', 'users can log out'],
    ['unknown', 'Login returns 200', 'tests.test_login > test_logout_returns_200'],
    ['unknown', 'Payment succeeds', 'tests.test_payment > test_refund_succeeds'],
    ['unknown', 'Checkout succeeds', 'Checkout > cancel succeeds'],
    ['unknown', 'Checkout succeeds', 'Checkout > cancel > succeeds'],
    ['unknown', 'Checkout succeeds', 'Checkout: cancel: succeeds'],
    ['unknown', 'Legacy checkout succeeds', 'legacy checkout > cancel succeeds'],
    ['unknown', 'Checkout with a coupon succeeds', 'checkout with a coupon > cancel > succeeds'],
    ['unknown', 'Login returns 200', 'on login > logout returns 200'],
    ['unknown', 'Admin is rejected', 'Admin > guest is rejected'],
    ['unknown', 'Search returns all products', 'Search > empty query > returns all products'],
    ['unknown', 'Search returns all products', 'empty query > search returns all products'],
    ['unknown', 'Returns all products', 'empty query returns all products'],
    ['unknown', 'Search returns nothing', 'Search > errors > returns nothing'],
    ['pass', 'Login returns 200', 'tests.test_login > test_returns_200'],
    ['pass', 'Login returns 200', 'tests.test_auth > test_login_returns_200'],
    ['pass', 'Login API returns 200', 'Login API > login returns 200'],
    ['pass', 'Login returns 200', 'Auth > Login > happy path > returns 200'],
    ['pass', 'Login returns 401 for a wrong password', 'Login > error handling > returns 401 for a wrong password'],
    ['pass', 'Login returns 401 for a wrong password', 'Login > passwords > returns 401 for a wrong password'],
    ['pass', 'Returns 401 for a wrong password', 'with a wrong password > login returns 401'],
    ['pass', 'Returns 401 for a wrong password', 'with a wrong password > Login > returns 401'],
    ['pass', 'Search returns all products for an empty query', 'Search > empty query > returns all products'],
    ['pass', 'Rejects a missing name', 'missing fields > rejects a missing name'],
    ['unknown', 'Users must verify their email', 'users can verify their email'],
    ['unknown', 'Users should verify their email', 'users can verify their email'],
    ['unknown', 'Users can verify their email', 'users must verify their email'],
    ['unknown', 'Posts must be approved by admins', 'admins can approve posts'],
    ['unknown', 'Admins must approve and users can comment', 'admins can approve and users must comment'],
    ['pass', 'Users must verify their email', 'users should verify their email'],
    ['pass', 'Guests must not delete posts', 'guests can not delete posts'],
    ['pass', 'Users can log in', 'user should log in'],
    ['pass', 'Creates a user', 'can create a user'],
    ['unknown', 'Shipping costs $5', 'shipping costs €5'],
    ['unknown', 'Shows prices in $', 'shows prices in £'],
    ['unknown', 'Highlights C#', 'highlights C'],
    ['unknown', 'Evaluates 6 * 3', 'evaluates 6 / 3'],
    ['unknown', 'Allows ±5', 'allows 5'],
    ['unknown', 'Shows 👍', 'shows 👎'],
    ['pass', 'Shipping costs €5', 'shipping costs 5 €'],
    ['pass', '✅ Login returns 200 ✔️', '🔐 Login > ✓ returns 200'],
    ['pass', 'User login returns 200', 'app.UserTest$Login > returns200'],
  ])('is %s for "%s" from "%s"', async (status, criterion, test) => {
    expect(await judged(criterion, test)).toMatchObject({ status });
  });

  it('says what was searched, with the nearest tests', async () => {
    expect(await judged('Token expires after 24 hours', 'unrelated', 'token expires after 12 hours')).toMatchObject({
      evidence_searched: ['the names of 2 tests'],
      nearest_tests: ['token expires after 12 hours PASSED'],
    });
  });
});
