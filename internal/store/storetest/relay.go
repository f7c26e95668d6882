package storetest

import (
	"cmp"
	"io"
	"net"
	"net/url"
	"sync"
	"testing"

	"zhubi/internal/store"
)

// Relayed reaches a PostgreSQL database through a relay on loopback. Cut closes the relay's open connections without a
// word, as a firewall or a pooler may.
func Relayed(t testing.TB, at store.Location) (_ store.Location, cut func()) {
	t.Helper()
	address, err := url.Parse(at.URL)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var mutex sync.Mutex
	var open []net.Conn
	cut = func() {
		mutex.Lock()
		defer mutex.Unlock()
		for _, conn := range open {
			conn.Close()
		}
		open = nil
	}
	t.Cleanup(func() { listener.Close(); cut() })
	target := net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), "5432"))
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			server, err := net.Dial("tcp", target)
			if err != nil {
				client.Close()
				continue
			}
			mutex.Lock()
			open = append(open, client, server)
			mutex.Unlock()
			go pass(client, server)
			go pass(server, client)
		}
	}()
	address.Host = listener.Addr().String()
	return store.Location{URL: address.String()}, cut
}

func pass(from, to net.Conn) {
	_, _ = io.Copy(to, from) // it ends when either side closes
	to.Close()
}
