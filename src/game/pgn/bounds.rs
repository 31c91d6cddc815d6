//! Finds where a game's tags end, and where its moves do. It needs no rules, so it also finds the end
//! of a broken game.

use std::io::BufRead;

use super::{
    lexer::{Lexer, Token},
    record::find_tag,
};
use crate::error::Result;

/// How far into one game the tokens have got.
#[derive(Default)]
pub(super) struct Bounds {
    part: Part,
    /// The variations that are open.
    depth: usize,
    words: u64,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Head,
    Moves,
    /// After the result, where only comments on its line still belong to the game.
    Tail,
    Over,
}

impl Bounds {
    /// The next tag or comment before the moves. `tags` are those that the game has so far.
    pub fn in_head<R: BufRead>(
        &mut self,
        lexer: &mut Lexer<R>,
        tags: &[(String, String)],
    ) -> Result<Option<Token>> {
        if self.part != Part::Head {
            return Ok(None);
        }
        let token = lexer.next()?;
        match &token {
            // The game before had tags and nothing else.
            Token::Tag(name, _) if lexer.breaks > 1 && find_tag(tags, name).is_some() => {}
            Token::Tag(..) | Token::BadTag(_) | Token::Comment(_) => return Ok(Some(token)),
            Token::BadComment(_) => {
                self.part = Part::Over;
                return Ok(Some(token));
            }
            _ => {}
        }
        lexer.repeat();
        self.part = Part::Moves;
        Ok(None)
    }

    /// The next token of the moves. A result is given only if it is the game's own.
    #[inline]
    pub fn in_moves<R: BufRead>(&mut self, lexer: &mut Lexer<R>) -> Result<Option<Token>> {
        while self.part == Part::Moves || self.part == Part::Tail && lexer.is_comment_next() {
            let token = lexer.next()?;
            if self.starts_another_game(&token, lexer) {
                lexer.repeat();
                break;
            }
            match token {
                Token::Word => self.words += 1,
                Token::Open => self.depth += 1,
                Token::Close => self.depth = self.depth.saturating_sub(1),
                Token::Result(_) if self.depth > 0 => continue,
                Token::Result(_) => self.part = Part::Tail,
                _ => {}
            }
            return Ok(Some(token));
        }
        self.part = Part::Over;
        Ok(None)
    }

    fn starts_another_game<R: BufRead>(&self, token: &Token, lexer: &Lexer<R>) -> bool {
        match token {
            Token::Tag(..) | Token::End => true,
            Token::BadTag(_) => lexer.breaks > 0,
            // Games that are typed one below the other may have neither tags nor results.
            Token::Number => {
                lexer.breaks > 0 && self.depth == 0 && self.words >= 2 && lexer.text() == "1."
            }
            _ => false,
        }
    }

    /// Passes over what is left of the game.
    pub fn skip<R: BufRead>(
        &mut self,
        lexer: &mut Lexer<R>,
        tags: &[(String, String)],
    ) -> Result<()> {
        while self.in_head(lexer, tags)?.is_some() {}
        while self.in_moves(lexer)?.is_some() {}
        Ok(())
    }
}
