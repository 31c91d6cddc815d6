//! The server's guards, tried over a real connection.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    thread,
    time::Duration,
};

use serde_json::json;

use super::{Launch, MOST_REQUEST_BYTES, listen, serve};

struct Server(u16);

impl Server {
    fn start() -> Self {
        let listener = listen(Some(0)).unwrap();
        let address = listener.local_addr().unwrap();
        assert!(address.ip().is_loopback());
        let launch = Launch { game: Some("chess".into()), file: None, choices: Vec::new() };
        thread::spawn(|| serve(listener, launch, Vec::new()));
        Self(address.port())
    }

    /// The status of the response, and the connection with the rest of it.
    fn ask(&self, request: &str, headers: &str, body: &str) -> (u16, impl Read + use<>) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.0)).unwrap();
        let head = format!(
            "{request} HTTP/1.1\r\n{headers}\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n",
            body.len()
        );
        stream.write_all((head + body).as_bytes()).unwrap();
        let mut reader = BufReader::new(stream);
        let mut status = String::new();
        reader.read_line(&mut status).unwrap();
        (status.split(' ').nth(1).unwrap().parse().unwrap(), reader)
    }

    fn text(&self, request: &str, body: &str) -> (u16, String) {
        let (status, rest) = self.ask(request, "Host: localhost", body);
        (status, std::io::read_to_string(rest).unwrap())
    }
}

#[test]
fn the_page_comes_with_a_content_security_policy() {
    let (status, page) = Server::start().text("GET /", "");
    assert_eq!(status, 200);
    assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self';"));
}

#[test]
fn only_the_pages_own_host_and_origin_are_answered() {
    let server = Server::start();
    for (headers, expected) in [
        ("Host: 127.0.0.1:1747", 200),
        ("Host: localhost:1747\r\nOrigin: http://localhost:1747", 200),
        ("Host: example.test:1747", 403),
        ("Host: 127.0.0.1.example.test", 403),
        ("Host: localhost:1747@example.test", 403),
        ("Accept: */*", 403),
        ("Host: localhost:1747\r\nOrigin: http://example.test", 403),
        ("Host: localhost:1747\r\nOrigin: http://localhost:8000", 403),
        ("Host: localhost:1747\r\nOrigin: null", 403),
    ] {
        assert_eq!(server.ask("GET /api/launch", headers, "").0, expected, "{headers}");
    }
}

#[test]
fn a_path_in_a_request_is_never_read() {
    let server = Server::start();
    for path in ["/../games/chess.toml", "/js/../../web/index.html", "/api/launch/file"] {
        assert_eq!(server.text(&format!("GET {path}"), "").0, 404, "{path}");
    }
    let file = json!({ "name": "games/chess.toml", "text": "", "choices": [] });
    for source in [json!({ "game": "games/chess.toml" }), json!({ "file": file })] {
        assert_eq!(server.text("POST /api/rules", &source.to_string()).0, 422, "{source}");
    }
}

#[test]
fn an_oversized_request_is_refused() {
    let body = " ".repeat(MOST_REQUEST_BYTES + 1);
    assert_eq!(Server::start().ask("POST /api/rules", "Host: localhost", &body).0, 413);
}

#[test]
fn searches_are_bounded_and_end_when_the_page_hangs_up() {
    let server = Server::start();
    let line = json!({ "source": { "game": "chess" }, "moves": [] });
    let request = json!({ "line": line, "limits": { "milliseconds": 100_000 } });
    let search = || server.ask("POST /api/search", "Host: localhost", &request.to_string());
    let running: Vec<_> = (0..10).map(|_| search()).take_while(|it| it.0 == 200).collect();
    assert_eq!(running.len(), 4);
    assert_eq!(search().0, 429);
    drop(running);
    // The server takes a moment to notice.
    let pause = || thread::sleep(Duration::from_millis(100));
    assert!((0..200).inspect(|_| pause()).any(|_| search().0 == 200));
}

#[test]
fn an_illegal_move_is_answered_with_its_cause() {
    let line = json!({ "source": { "game": "chess" }, "moves": ["e4", "Ke3"] });
    let (status, answer) = Server::start().text("POST /api/position", &line.to_string());
    assert_eq!(status, 422);
    assert!(answer.contains("Ke3"), "{answer}");
}

#[test]
fn a_port_in_use_is_named() {
    let Server(port) = Server::start();
    let failure = listen(Some(port)).unwrap_err().to_string();
    assert!(failure.contains(&format!("port {port} is in use")), "{failure}");
}
