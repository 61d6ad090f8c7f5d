// Package table lays out the arena's reports for a terminal.
package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// widestName is what fits beside the figures. A longer one gets a line of its own, since a cut
// could drop the very flag that tells two bots apart.
const widestName = 30

// Format aligns the first column to the left and the figures to the right, which text/tabwriter
// cannot mix.
func Format(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for column, cell := range row {
			if width := utf8.RuneCountInString(cell); column > 0 || width <= widestName {
				widths[column] = max(widths[column], width)
			}
		}
	}
	var text strings.Builder
	for _, row := range rows {
		name := Printable(row[0])
		if utf8.RuneCountInString(name) > widestName {
			fmt.Fprintln(&text, name)
			name = ""
		}
		fmt.Fprintf(&text, "%-*s", widths[0], name)
		for column := 1; column < len(row); column++ {
			fmt.Fprintf(&text, "  %*s", widths[column], row[column])
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// Printable keeps a name from steering the terminal.
func Printable(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, name)
}
