//! What expressions evaluate to, and the checks that a value is of the kind wanted.

use std::{ops::RangeInclusive, rc::Rc};

use super::{Result, Span, syntax::Name};
use crate::{
    board::{Offset, Region, Square},
    error::{Error, Fault},
    rules::Symmetry,
};

/// Pieces, moves and rules are shared, so they are indices into the machine's lists.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Null,
    Bool(bool),
    Number(i32),
    Range(i32, i32),
    Letter(char),
    Text(Rc<str>),
    Symmetry(Symmetry),
    Direction(Offset),
    List(Rc<[Spanned]>),
    /// The squares on which a test holds, as their owner sees them.
    Test(Region),
    /// The square that a test is being asked about.
    Square(Square),
    Choice(usize),
    PieceType(usize),
    Move(usize),
    Rule(usize),
    PieceClass(Rc<str>),
    /// A class of rule, or `MoveCapability`.
    Class(&'static str),
    /// Anything about ChessV's own playing strength.
    Evaluation,
}

impl Value {
    pub fn description(&self) -> &'static str {
        match self {
            Self::Null => "nothing",
            Self::Bool(_) => "`true` or `false`",
            Self::Number(_) => "a number",
            Self::Range(..) => "a range",
            Self::Letter(_) => "a letter",
            Self::Text(_) => "a string",
            Self::Symmetry(_) => "a symmetry",
            Self::Direction(_) => "a direction",
            Self::List(_) => "a list",
            Self::Test(_) => "a test",
            Self::Square(_) => "a square",
            Self::Choice(_) => "a choice",
            Self::PieceType(_) => "a piece",
            Self::Move(_) => "a move capability",
            Self::Rule(_) => "a rule",
            Self::PieceClass(_) => "a piece class",
            Self::Class(_) => "a class",
            Self::Evaluation => "an evaluation",
        }
    }
}

/// A value with the place of the expression that gave it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spanned {
    pub value: Value,
    pub span: Span,
}

impl Spanned {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.span.clone(), message)
    }

    pub fn locate(&self, error: Error) -> Fault {
        Fault { span: self.span.clone(), error }
    }

    pub fn expected(&self, what: &str, example: &str) -> Fault {
        self.fault(format!("expected {what}, but found {}", self.value.description()))
            .with_help(format!("for example, {example}"))
    }

    pub fn flag(&self) -> Result<bool> {
        let Value::Bool(flag) = self.value else {
            return Err(self.expected("`true` or `false`", "`true`, in lower case without quotes"));
        };
        Ok(flag)
    }

    pub fn number(&self) -> Result<i32> {
        let Value::Number(number) = self.value else { return Err(self.expected("a number", "2")) };
        Ok(number)
    }

    pub fn number_in(&self, range: RangeInclusive<i32>) -> Result<i32> {
        let (number, low, high) = (self.number()?, range.start(), range.end());
        match range.contains(&number) {
            true => Ok(number),
            false => Err(self
                .fault(format!("{number} is out of range"))
                .with_help(format!("write a number from {low} to {high}"))),
        }
    }

    pub fn text(&self) -> Result<&Rc<str>> {
        let Value::Text(text) = &self.value else {
            return Err(self.expected("a string", "\"text\", in double quotes"));
        };
        Ok(text)
    }

    pub fn letter(&self) -> Result<char> {
        let Value::Letter(letter) = self.value else {
            return Err(self.expected("a letter", "`K`, between backticks"));
        };
        Ok(letter)
    }

    pub fn direction(&self) -> Result<Offset> {
        match self.value {
            Value::Direction(Offset::ZERO) => Err(self.fault("this direction goes nowhere")),
            Value::Direction(direction) => Ok(direction),
            _ => Err(self.expected("a direction", "<1, 0>, which is forward")),
        }
    }

    pub fn list(&self) -> Result<&[Spanned]> {
        let Value::List(items) = &self.value else {
            return Err(self.expected("a list", "{ first, second }"));
        };
        Ok(items)
    }

    pub fn test(&self) -> Result<Region> {
        let Value::Test(region) = self.value else {
            return Err(self.expected("a test", "{ square: square.Rank == 1 }"));
        };
        Ok(region)
    }

    pub fn piece(&self) -> Result<usize> {
        match &self.value {
            Value::PieceType(piece) => Ok(*piece),
            Value::PieceClass(class) => Err(self
                .fault(format!("the game has no piece called `{class}` at this point"))
                .with_help("a piece goes by the name that `AddPieceType` gave it")),
            _ => Err(self.expected("a piece", "`Pawn`")),
        }
    }
}

/// A call whose arguments have been evaluated.
pub(super) struct Call<'a> {
    pub name: &'a Name,
    pub arguments: Vec<Spanned>,
    pub span: Span,
}

/// A function's name and parameters. Those in brackets may be left out.
pub(super) type Signature = (&'static str, &'static str);

pub(super) fn names(signatures: &[Signature]) -> impl Iterator<Item = &'static str> {
    signatures.iter().map(|&(name, _)| name)
}

impl Call<'_> {
    /// The name of the entry of `signatures` that this calls. It has checked the number of
    /// arguments, so those that are required can be indexed.
    pub fn find(&self, signatures: &[Signature]) -> Result<Option<&'static str>> {
        let Some(&(name, parameters)) =
            signatures.iter().find(|(name, _)| **name == *self.name.text)
        else {
            return Ok(None);
        };
        let count = |text: &str| text.split(',').filter(|part| !part.trim().is_empty()).count();
        let required = count(parameters.split('[').next().unwrap_or_default());
        let fault = match self.arguments.get(count(parameters)) {
            Some(extra) => extra.fault(format!("`{name}` has too many arguments")),
            None if self.arguments.len() >= required => return Ok(Some(name)),
            None => self.name.fault(format!("`{name}` has too few arguments")),
        };
        Err(fault.with_help(format!("write `{name}({parameters})`")))
    }

    /// Like [`Self::find`], where `signatures` are all the methods of `owner`.
    pub fn method(&self, owner: &str, signatures: &[Signature]) -> Result<&'static str> {
        let unknown = || self.name.is_not(&format!("a method of {owner}"), names(signatures));
        self.find(signatures)?.ok_or_else(unknown)
    }

    pub fn optional<T>(
        &self,
        index: usize,
        read: impl FnOnce(&Spanned) -> Result<T>,
    ) -> Result<Option<T>> {
        self.arguments.get(index).map(read).transpose()
    }
}
