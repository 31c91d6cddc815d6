//! What chess programs send, and the replies.

mod xboard;
