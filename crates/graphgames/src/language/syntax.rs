//! The grammar, parsed by precedence climbing.

use super::source::{Source, Span};
use super::token::{Token, next_token};
use super::tree::{Comparison, Connective, Operation, Operator};
use crate::error::{Error, Result};
use crate::value::Value;

/// How deep brackets and operators may nest. It bounds every recursion over an expression.
pub(super) const MAX_NESTING: usize = 100;

/// How tightly `not`, `..` and a leading `-` bind, on the scale of [`Operator::precedence`].
pub(super) const NOT: u8 = 4;
pub(super) const RANGE: u8 = 6;
pub(super) const NEGATION: u8 = 9;

pub(super) struct Syntax<'a> {
    pub(super) form: Form<'a>,
    pub(super) span: Span,
    height: usize,
}

pub(super) enum Form<'a> {
    Literal(Value),
    Name(&'a str),
    List(Vec<Syntax<'a>>),
    /// `item for name in domain`, in square brackets or as the argument of a function.
    Each {
        item: Box<Syntax<'a>>,
        name: Named<'a>,
        domain: Box<Syntax<'a>>,
    },
    /// The first, the last and perhaps the step.
    Range(Vec<Syntax<'a>>),
    Negate(Box<Syntax<'a>>),
    Not(Box<Syntax<'a>>),
    Binary(Operator, Box<[Syntax<'a>; 2]>),
    Call(Named<'a>, Vec<Argument<'a>>),
}

pub(super) type Named<'a> = (&'a str, Span);

pub(super) struct Argument<'a> {
    pub(super) name: Option<Named<'a>>,
    pub(super) value: Syntax<'a>,
}

pub(super) fn parse(source: &Source) -> Result<Syntax<'_>> {
    let (token, span) = next_token(source, 0)?;
    let mut parser = Parser { source, token, span, depth: 0 };
    let syntax = parser.expression(0)?;
    if parser.token != Token::End {
        return Err(parser.unexpected("an operator or the end"));
    }
    Ok(syntax)
}

struct Parser<'a> {
    source: &'a Source,
    token: Token<'a>,
    span: Span,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn advance(&mut self) -> Result<Span> {
        let passed = self.span;
        (self.token, self.span) = next_token(self.source, passed.end)?;
        Ok(passed)
    }

    /// The text of the next token, if it is a sign or a name.
    fn peek(&self) -> &'a str {
        match self.token {
            Token::Sign(text) | Token::Name(text) => text,
            _ => "",
        }
    }

    fn skip(&mut self, text: &str) -> Result<bool> {
        let found = self.peek() == text;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn expect(&mut self, text: &str, wanted: &str) -> Result<Span> {
        if self.peek() == text { self.advance() } else { Err(self.unexpected(wanted)) }
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let found = if self.token == Token::End { "the text ends" } else { "this comes" };
        let error = self.source.mistake(format!("{found} where {wanted} should be"), self.span);
        match self.token {
            Token::Sign("=") => error.with_hint("write `==` to compare"),
            Token::Sign("(") | Token::Name(_) | Token::Literal(_) if wanted.contains("operator") => {
                error.with_hint("write `*` to multiply")
            }
            Token::End if wanted.ends_with('`') => error.with_hint("close the bracket"),
            _ => error.with_hint("`graphgames list` has an example of each name"),
        }
    }

    fn too_deep(&self) -> Error {
        let message = format!("the expression is nested past the limit of {MAX_NESTING} levels");
        self.source
            .mistake(message, self.span)
            .with_hint("write a long sum or conjunction as sum([...]) or all([...])")
    }

    fn node(&self, form: Form<'a>, span: Span) -> Result<Syntax<'a>> {
        let tallest = |parts: &[Syntax<'_>]| parts.iter().map(|part| part.height).max().unwrap_or(0);
        let below = match &form {
            Form::Literal(_) | Form::Name(_) => 0,
            Form::List(parts) | Form::Range(parts) => tallest(parts),
            Form::Binary(_, parts) => tallest(&**parts),
            Form::Each { item, domain, .. } => item.height.max(domain.height),
            Form::Negate(inner) | Form::Not(inner) => inner.height,
            Form::Call(_, arguments) => {
                arguments.iter().map(|argument| argument.value.height).max().unwrap_or(0)
            }
        };
        if below >= MAX_NESTING { Err(self.too_deep()) } else { Ok(Syntax { form, span, height: below + 1 }) }
    }

    /// An expression whose operators all bind at least as tightly as `weakest`.
    fn expression(&mut self, weakest: u8) -> Result<Syntax<'a>> {
        if self.depth >= MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let mut left = self.operand()?;
        loop {
            left = match Operator::from_sign(self.peek()) {
                Some(operator) if operator.precedence() >= weakest => self.binary(operator, left)?,
                None if self.peek() == ".." && RANGE >= weakest => self.range(left)?,
                _ => break,
            };
        }
        self.depth -= 1;
        Ok(left)
    }

    fn binary(&mut self, operator: Operator, left: Syntax<'a>) -> Result<Syntax<'a>> {
        self.advance()?;
        let right = self.expression(operator.precedence() + u8::from(!operator.groups_right()))?;
        if let (Operator::Compare(_), Some(Operator::Compare(_))) =
            (operator, Operator::from_sign(self.peek()))
        {
            return Err(self
                .source
                .mistake("comparisons do not chain", self.span)
                .with_hint("write `a < b and b < c`"));
        }
        let span = left.span.to(right.span);
        self.node(Form::Binary(operator, Box::new([left, right])), span)
    }

    fn range(&mut self, first: Syntax<'a>) -> Result<Syntax<'a>> {
        self.advance()?;
        let mut parts = vec![first, self.expression(RANGE + 1)?];
        if self.skip(":")? {
            parts.push(self.expression(RANGE + 1)?);
        }
        let span = parts[0].span.to(parts[parts.len() - 1].span);
        self.node(Form::Range(parts), span)
    }

    fn operand(&mut self) -> Result<Syntax<'a>> {
        let start = self.span;
        match self.token.clone() {
            Token::Literal(value) => {
                self.advance()?;
                self.node(Form::Literal(value), start)
            }
            Token::Sign("-") | Token::Name("not") => {
                let negation = self.peek() == "-";
                self.advance()?;
                let inner = Box::new(self.expression(if negation { NEGATION } else { NOT })?);
                let span = start.to(inner.span);
                self.node(if negation { Form::Negate(inner) } else { Form::Not(inner) }, span)
            }
            Token::Sign("(") => {
                self.advance()?;
                let inner = self.expression(0)?;
                Ok(Syntax { span: start.to(self.expect(")", "an operator or `)`")?), ..inner })
            }
            Token::Sign("[") => self.list(),
            Token::Name(name) if !matches!(name, "and" | "or" | "implies" | "for" | "in") => {
                self.advance()?;
                if self.peek() == "(" { self.call((name, start)) } else { self.node(Form::Name(name), start) }
            }
            _ => Err(self.unexpected("a value")),
        }
    }

    fn list(&mut self) -> Result<Syntax<'a>> {
        let start = self.advance()?;
        let mut items = Vec::new();
        while self.peek() != "]" {
            let item = self.expression(0)?;
            if items.is_empty() && self.peek() == "for" {
                let each = self.each(item)?;
                return Ok(Syntax { span: start.to(self.expect("]", "`]`")?), ..each });
            }
            items.push(item);
            if !self.skip(",")? {
                break;
            }
        }
        let span = start.to(self.expect("]", "`,` or `]`")?);
        self.node(Form::List(items), span)
    }

    fn each(&mut self, item: Syntax<'a>) -> Result<Syntax<'a>> {
        self.advance()?;
        let Token::Name(name) = self.token else { return Err(self.unexpected("a name")) };
        let name = (name, self.advance()?);
        self.expect("in", "`in`")?;
        let domain = self.expression(0)?;
        let span = item.span.to(domain.span);
        self.node(Form::Each { item: Box::new(item), name, domain: Box::new(domain) }, span)
    }

    fn call(&mut self, callee: Named<'a>) -> Result<Syntax<'a>> {
        self.advance()?;
        let mut arguments = Vec::new();
        while self.peek() != ")" {
            let mut name = None;
            if let Token::Name(word) = self.token
                && next_token(self.source, self.span.end)?.0 == Token::Sign("=")
            {
                name = Some((word, self.advance()?));
                self.advance()?;
            }
            let value = self.expression(0)?;
            let value = if self.peek() == "for" { self.each(value)? } else { value };
            arguments.push(Argument { name, value });
            if !self.skip(",")? {
                break;
            }
        }
        let span = callee.1.to(self.expect(")", "`,` or `)`")?);
        self.node(Form::Call(callee, arguments), span)
    }
}

const OPERATORS: [(&str, Operator, u8); 15] = [
    ("implies", Operator::Logic(Connective::Implies), 1),
    ("or", Operator::Logic(Connective::Or), 2),
    ("and", Operator::Logic(Connective::And), 3),
    ("==", Operator::Compare(Comparison::Equal), 5),
    ("!=", Operator::Compare(Comparison::Unequal), 5),
    ("<", Operator::Compare(Comparison::Less), 5),
    ("<=", Operator::Compare(Comparison::AtMost), 5),
    (">", Operator::Compare(Comparison::Greater), 5),
    (">=", Operator::Compare(Comparison::AtLeast), 5),
    ("+", Operator::Arithmetic(Operation::Add), 7),
    ("-", Operator::Arithmetic(Operation::Subtract), 7),
    ("*", Operator::Arithmetic(Operation::Multiply), 8),
    ("/", Operator::Arithmetic(Operation::Divide), 8),
    ("%", Operator::Arithmetic(Operation::Remainder), 8),
    ("^", Operator::Arithmetic(Operation::Power), 10),
];

impl Operator {
    fn from_sign(sign: &str) -> Option<Self> {
        OPERATORS.iter().find(|row| row.0 == sign).map(|row| row.1)
    }

    pub(super) fn sign(self) -> &'static str {
        OPERATORS.iter().find(|row| row.1 == self).map_or("", |row| row.0)
    }

    /// Higher binds tighter.
    pub(super) fn precedence(self) -> u8 {
        OPERATORS.iter().find(|row| row.1 == self).map_or(0, |row| row.2)
    }

    pub(super) fn groups_right(self) -> bool {
        matches!(self, Self::Logic(Connective::Implies) | Self::Arithmetic(Operation::Power))
    }
}
