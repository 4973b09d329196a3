import { gradedName, score } from '../../../bench/graders/score';

test('an edge is right, wrong, ungraded or outside the grading', () => {
  const result = score(
    {
      files: ['a', 'b', 'c'],
      truth: [
        ['a', 'b', 'found'],
        ['a', 'b', 'lost'],
        ['a', 'a', 'local'],
      ],
      allowed: [['a', 'c', 'alias']],
      open: [['a', 'virtual']],
    },
    [
      ['a', 'b', 'found'],
      ['a', 'b', 'found'],
      ['a', 'c', 'found'],
      ['a', 'c', 'alias'],
      ['a', 'c', 'virtual'],
      ['b', 'c', 'virtual'],
      ['a', 'unread', 'found'],
    ],
  );
  expect(result.wrong).toEqual([
    ['a', 'c', 'found'],
    ['b', 'c', 'virtual'],
  ]);
  expect(result.missed).toEqual([['a', 'b', 'lost']]);
  expect(result.ungraded).toHaveLength(2);
  expect([result.precision, result.recall]).toEqual([1 / 3, 1 / 2]);
});

test.each([
  ['a.py', '__init__', 'Outer.Inner.__init__', 'Inner'],
  ['a.py', '__init__', 'Order::__init__', 'Order'],
  ['a.rb', 'initialize', 'Order.initialize', 'Order'],
  ['a.java', 'initialize', 'Order.initialize', 'initialize'],
])('in %s, %s of %s is graded as %s', (path, name, qualifiedName, expected) => {
  expect(gradedName({ path, name, qualifiedName })).toBe(expected);
});
