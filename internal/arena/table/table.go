// Package table lays out the arena's reports for a terminal.
package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Format aligns the first column to the left and the figures to the right, which text/tabwriter
// cannot mix.
func Format(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], utf8.RuneCountInString(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&text, "%-*s", widths[0], Printable(row[0]))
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
