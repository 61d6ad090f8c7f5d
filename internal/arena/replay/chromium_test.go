//go:build browser

package replay

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"devcontrolbot/internal/testkit"
)

const patience = 30 * time.Second

// tab is a page in headless Chromium, driven over the DevTools protocol with real input.
type tab struct {
	t       *testing.T
	socket  *websocket.Conn
	session string
	calls   int
}

// reply has room for the result of every method that we call.
type reply struct {
	TargetID         string
	SessionID        string
	Result           struct{ Value string }
	ExceptionDetails json.RawMessage
}

func openTab(t *testing.T, path string) *tab {
	profile := t.TempDir()
	browser := exec.CommandContext(t.Context(), "chromium", "--headless", "--disable-gpu", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1200,900", "--remote-debugging-port=0", "--user-data-dir="+profile)
	if os.Geteuid() == 0 {
		browser.Args = append(browser.Args, "--no-sandbox")
	}
	// Wait outlasts Chromium's children, who hold this pipe and write to the profile.
	var log strings.Builder
	browser.Stderr, browser.WaitDelay = &log, patience
	check(t, browser.Start())
	var address []string // a port and a path
	t.Cleanup(func() {
		if _ = browser.Wait(); len(address) == 0 {
			t.Log(log.String())
		}
	})

	testkit.Await(t, patience, "Chromium to listen", func() bool {
		text, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		address = strings.Fields(string(text))
		return len(address) == 2
	})
	socket, _, err := new(websocket.Dialer).Dial("ws://127.0.0.1:"+address[0]+address[1], nil)
	check(t, err)
	t.Cleanup(func() { _ = socket.Close() })

	page := &tab{t: t, socket: socket}
	target := page.call("Target.createTarget", `{"url":"about:blank"}`).TargetID
	page.session = page.call("Target.attachToTarget", fmt.Sprintf(`{"targetId":%q,"flatten":true}`, target)).SessionID
	page.call("Runtime.enable", `{}`)
	page.call("Page.navigate", fmt.Sprintf(`{"url":%q}`, &url.URL{Scheme: "file", Path: filepath.ToSlash(path)}))
	page.await(`document.querySelector("#turn")?.textContent > 0 && document.readyState`, "complete")
	return page
}

// call also fails the test if the page has thrown an exception.
func (p *tab) call(method, params string) reply {
	p.t.Helper()
	p.calls++
	request := fmt.Appendf(nil, `{"id":%d,"sessionId":%q,"method":%q,"params":%s}`, p.calls, p.session, method, params)
	check(p.t, p.socket.WriteMessage(websocket.TextMessage, request))
	check(p.t, p.socket.SetReadDeadline(time.Now().Add(patience)))
	for {
		var message struct {
			ID             int
			Result, Params reply
			Error          json.RawMessage
		}
		check(p.t, p.socket.ReadJSON(&message))
		if failure := string(message.Error) + string(message.Result.ExceptionDetails) + string(message.Params.ExceptionDetails); failure != "" {
			p.t.Fatalf("%s %s: %s", method, params, failure)
		}
		if message.ID == p.calls {
			return message.Result
		}
	}
}

func (p *tab) eval(expression string) string {
	p.t.Helper()
	quoted, err := json.Marshal("(async () => String(" + expression + "))()")
	check(p.t, err)
	return p.call("Runtime.evaluate", fmt.Sprintf(`{"expression":%s,"awaitPromise":true}`, quoted)).Result.Value
}

func (p *tab) await(expression, want string) {
	p.t.Helper()
	testkit.Await(p.t, patience, expression+" to be "+want, func() bool { return p.eval(expression) == want })
}

// click presses the mouse in the middle of an element.
func (p *tab) click(selector string) {
	p.t.Helper()
	point := p.eval(fmt.Sprintf("(({x, y, width, height}) => `\"x\":${x + width / 2},\"y\":${y + height / 2}`)"+
		"(document.querySelector(%q).getBoundingClientRect())", selector))
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		p.call("Input.dispatchMouseEvent", fmt.Sprintf(`{"type":%q,%s,"button":"left","clickCount":1}`, kind, point))
	}
}

func (p *tab) press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		p.call("Input.dispatchKeyEvent", fmt.Sprintf(`{"type":"keyDown","key":%q}`, key))
	}
}
