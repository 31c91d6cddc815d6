//! The page's requests in, replies out.
