// Package gopterx puts Compono's generators, shrinking and replay into a gopter suite.
//
// Each function works without the others, so a suite can take them up one by one:
//
//   - [Parameters] gives a whole suite a seed that is printed, and that replays.
//   - [Gen] stands wherever one of gopter's own generators does.
//   - [ForAll] shrinks to the minimum, and says which fields matter.
//   - [Check] runs any property, and reports and saves its failing case.
//
// gopter's size does not reach a Compono generator: rules such as compose.Len do
// that job. docs/gopter.md has a migration in steps, and the limits of each.
package gopterx
