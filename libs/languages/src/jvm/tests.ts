/** JUnit's, TestNG's and kotlin.test's. */
export const TEST_ANNOTATION = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory)$/;

/** The names that Maven's Surefire and Failsafe run by default, and Kotest's specs, in a test source set. */
export function isTestFile(path: string): boolean {
  if (/(^|\/)src\/(main|\w+Main)\//.test(path)) return false;
  if (/\w(Tests?|TestCase|[a-z\d]IT|ITCase)\.\w+$/.test(path)) return true;
  return /(^|\/)src\/(test|\w+Test)\//.test(path) && /\/Test[A-Z]\w*\.java$|Spec\.kt$/.test(path);
}
