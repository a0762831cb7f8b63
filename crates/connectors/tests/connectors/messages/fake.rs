//! An HTTP server that gives one answer and keeps what it was sent, as bytes.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;

use crate::server::reply;

pub struct Fake {
    pub address: String,
    received: mpsc::Receiver<Received>,
}

pub struct Received {
    /// The method and the path.
    pub target: String,
    pub headers: HashMap<String, String>,
    pub body: Vec<u8>,
}

impl Fake {
    pub fn answering(status: u16, body: &str) -> Self {
        Self::start(reply(status, "", body))
    }

    pub fn start(answer: Vec<u8>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}", listener.local_addr().unwrap());
        let (sender, received) = mpsc::channel();
        thread::spawn(move || {
            for stream in listener.incoming() {
                let mut stream = BufReader::new(stream.unwrap());
                let mut head = stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
                let target = head.next().unwrap().replace(" HTTP/1.1", "");
                let headers: HashMap<String, String> =
                    head.filter_map(|line| line.split_once(": ").map(|(a, b)| (a.into(), b.into()))).collect();
                let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
                stream.read_exact(&mut body).unwrap();
                // The test may be over, and the client may have hung up.
                let _ = sender.send(Received { target, headers, body });
                let _ = stream.get_mut().write_all(&answer);
            }
        });
        Self { address, received }
    }

    /// Also checks that nothing was retried.
    #[track_caller]
    pub fn only_request(&self) -> Received {
        let request = self.received.try_recv().unwrap();
        assert!(self.is_untouched());
        request
    }

    pub fn is_untouched(&self) -> bool {
        self.received.try_recv().is_err()
    }
}

impl Received {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    pub fn form(&self) -> HashMap<String, String> {
        url::form_urlencoded::parse(&self.body).into_owned().collect()
    }
}
