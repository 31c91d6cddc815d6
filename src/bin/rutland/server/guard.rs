//! Keeps other web sites away from the server, and the page away from the network.

use axum::{
    http::{HeaderMap, HeaderValue, header},
    response::Response,
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    // Another version of Rutland may answer on this port tomorrow.
    ("cache-control", "no-cache"),
];

pub fn confined(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A site that points its own name at this machine gives itself away in `Host`, and one that asks
/// for our address in `Origin`. Any port will do in `Host`, so that a tunnel can forward another.
pub fn is_local(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
        return false;
    };
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && port.parse::<u16>().is_ok()
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}
