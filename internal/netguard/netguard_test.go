package netguard

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/net/dns/dnsmessage"
)

func allowing(t *testing.T, networks ...string) Guard {
	t.Helper()
	g, err := Allowing(networks)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// CheckHost opens no socket, so none of these addresses is contacted.
func TestOnlyPublicAndAllowedAddressesPass(t *testing.T) {
	g := allowing(t, "10.1.0.0/16", " 192.168.7.7", "fd00:1::/32")
	g.interfaces = func() ([]net.Addr, error) {
		return []net.Addr{&net.IPNet{IP: net.ParseIP("11.22.33.44"), Mask: net.CIDRMask(24, 32)}}, nil
	}
	for want, hosts := range map[error]string{
		nil: "11.22.34.1 172.32.0.1 2400:1::1 64:ff9b::b16:2201 10.1.2.3 ::ffff:10.1.2.3 192.168.7.7 fd00:1::5 example.org notlocalhost",
		ErrRefused: `127.0.0.1 127.9.9.9 0.0.0.0 10.2.0.1 172.31.0.1 192.168.7.8 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255
			:: ::1 ::ffff:127.0.0.1 ::127.0.0.1 fe80::1%eth0 fd00:2::1 fec0::1 ff02::1 64:ff9b::a02:1 64:ff9b:1::1 2002:7f00:1:: 2001::1
			11.22.33.44 11.22.33.45 ::ffff:11.22.33.44 localhost LOCALHOST. a.localhost`,
	} {
		for host := range strings.FieldsSeq(hosts) {
			if err := g.CheckHost(host); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", host, err, want)
			}
		}
	}
	if _, err := Allowing([]string{"intranet"}); err == nil {
		t.Error("a name was taken for a network")
	}
}

// forbidden starts a server that no request may reach.
func forbidden(t *testing.T, address string) *httptest.Server {
	t.Helper()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		t.Skipf("this system cannot listen on %s: %v", address, err)
	}
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a request got past the guard")
	})}}
	server.Start()
	t.Cleanup(server.Close)
	return server
}

func get(client *http.Client, url string) error {
	response, err := client.Get(url)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func TestLoopbackIsRefusedByDefault(t *testing.T) {
	if err := get(Guard{}.Client(), forbidden(t, "127.0.0.1:0").URL); !errors.Is(err, ErrRefused) {
		t.Fatal(err)
	}
}

func TestRedirectIsRefused(t *testing.T) {
	open := httptest.NewServer(http.RedirectHandler(forbidden(t, "127.0.0.2:0").URL, http.StatusFound))
	defer open.Close()
	if err := get(allowing(t, "127.0.0.1").Client(), open.URL); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), "127.0.0.2") {
		t.Fatal(err)
	}
}

func TestNameThatChangesItsAddressIsRefused(t *testing.T) {
	open := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Connection", "close") }))
	defer open.Close()
	_, port, _ := net.SplitHostPort(open.Listener.Addr().String())
	forbidden(t, "127.0.0.2:"+port)

	var lastByte atomic.Int32
	g := allowing(t, "127.0.0.1")
	g.resolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		go answerQuery(far, [4]byte{127, 0, 0, byte(lastByte.Load())})
		return near, nil
	}}
	client := g.Client()
	for i, want := range []error{nil, ErrRefused} {
		lastByte.Store(int32(i + 1))
		if err := get(client, "http://receiver.test:"+port); !errors.Is(err, want) {
			t.Fatalf("at %v: got %v, want %v", netip.AddrFrom4([4]byte{127, 0, 0, byte(i + 1)}), err, want)
		}
	}
}

// answerQuery serves one DNS query as over TCP, giving every name one address.
func answerQuery(conn net.Conn, address [4]byte) {
	defer conn.Close()
	var size uint16
	_ = binary.Read(conn, binary.BigEndian, &size)
	query, _ := io.ReadAll(io.LimitReader(conn, int64(size)))
	var m dnsmessage.Message
	if m.Unpack(query) != nil {
		return
	}
	m.Response, m.Authoritative = true, true
	if q := m.Questions[0]; q.Type == dnsmessage.TypeA {
		m.Answers = []dnsmessage.Resource{{Header: dnsmessage.ResourceHeader{Name: q.Name, Class: q.Class}, Body: &dnsmessage.AResource{A: address}}}
	}
	reply, _ := m.Pack()
	_, _ = conn.Write(append(binary.BigEndian.AppendUint16(nil, uint16(len(reply))), reply...))
}
