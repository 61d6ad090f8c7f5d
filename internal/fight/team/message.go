package team

import (
	"strconv"
	"strings"

	"devcontrolbot/internal/fight/world"
	"devcontrolbot/internal/json"
)

const (
	// The server wants a type, and the official Java and Python clients can read this one. The tag
	// tells a report from any other string.
	messageType = "java.lang.String"
	tag         = "devcontrolbot/1 "
	// mostScans and mostChanges keep a message within the 4,096 characters of server 1.1.0.
	mostScans, mostChanges = 14, 8
)

func encode(report *world.Report) string {
	report.Scans = report.Scans[:min(len(report.Scans), mostScans)]
	report.Changes = report.Changes[:min(len(report.Changes), mostChanges)]
	text, _ := json.Marshal(report) // the world holds only finite numbers, so this cannot fail
	return strconv.Quote(tag + string(text))
}

func decode(message string) (report world.Report, ours bool) {
	text, err := strconv.Unquote(message)
	text, tagged := strings.CutPrefix(text, tag)
	ours = err == nil && tagged && json.Unmarshal([]byte(text), &report) == nil
	return report, ours
}
