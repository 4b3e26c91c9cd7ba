//! Wraps expressions in calls of the hook, so that one build holds every mutant.

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, Lit, UnOp, parse_quote};

/// Calls that return an integer.
const COUNTING: [&str; 12] = [
    "len",
    "count_ones",
    "trailing_zeros",
    "ilog2",
    "min",
    "max",
    "saturating_sub",
    "unbounded_shl",
    "next_power_of_two",
    "lowest_bits",
    "rows",
    "columns",
];

/// Each site's place and text. A site's number is its position plus 1.
#[derive(Default)]
pub struct Instrumenter {
    pub sites: Vec<String>,
    pub file: String,
    /// In a solver, the operands of arithmetic are sites too, and not only its results.
    pub is_solver: bool,
}

impl Instrumenter {
    fn wrap(&mut self, expression: &mut Expr, text: String, line: usize) {
        self.sites.push(format!("{}:{line}: {text:.70}", self.file));
        let site = self.sites.len();
        *expression = parse_quote!(crate::hook::at(#site, #expression));
    }

    /// A solver's function keeps its own body too, for the mutants of all other functions.
    fn instrument_body(&mut self, body: &mut Block) {
        let (own, first) = (body.clone(), self.sites.len() + 1);
        self.visit_block_mut(body);
        let last = self.sites.len();
        if self.is_solver && first <= last {
            *body = parse_quote!({ if crate::hook::is_among(#first..=#last) #body else #own });
        }
    }
}

fn is_arithmetic(operator: BinOp) -> bool {
    use BinOp::*;
    matches!(
        operator,
        Add(_)
            | Sub(_)
            | Mul(_)
            | Div(_)
            | Rem(_)
            | BitAnd(_)
            | BitOr(_)
            | BitXor(_)
            | Shl(_)
            | Shr(_)
    )
}

fn is_site(expression: &Expr, is_solver: bool) -> bool {
    use BinOp::*;
    let counts = |name: String| is_solver && COUNTING.contains(&name.as_str());
    match expression {
        Expr::Binary(binary) if is_arithmetic(binary.op) => true,
        Expr::Binary(binary) => {
            !is_solver && matches!(binary.op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_))
        }
        Expr::Unary(unary) => matches!(unary.op, UnOp::Not(_)),
        Expr::Lit(literal) => is_solver && matches!(literal.lit, Lit::Int(_)),
        Expr::MethodCall(call) => counts(call.method.to_string()),
        Expr::Call(call) => counts(call.func.to_token_stream().to_string()),
        _ => false,
    }
}

fn is_variable(expression: &Expr) -> bool {
    matches!(expression, Expr::Path(_) | Expr::Field(_) | Expr::Index(_))
}

impl VisitMut for Instrumenter {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        let text = |expression: &Expr| {
            expression.span().source_text().unwrap_or_default().replace('\n', " ")
        };
        let (own, line) = (text(expression), expression.span().start().line);
        let is_site = is_site(expression, self.is_solver);
        match expression {
            // These are worked out by the compiler.
            Expr::Repeat(_) | Expr::Const(_) => return,
            _ => visit_mut::visit_expr_mut(self, expression),
        }
        let operands: Vec<&mut Expr> = match expression {
            Expr::Binary(binary) if is_arithmetic(binary.op) => {
                vec![&mut binary.left, &mut binary.right]
            }
            Expr::Range(range) => {
                range.start.iter_mut().chain(&mut range.end).map(|end| &mut **end).collect()
            }
            _ => Vec::new(),
        };
        for operand in operands {
            if self.is_solver && is_variable(operand) {
                self.wrap(operand, format!("{} in {own}", operand.to_token_stream()), line);
            }
        }
        if is_site {
            self.wrap(expression, own, line);
        }
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        if matches!(item, syn::Item::Fn(_) | syn::Item::Impl(_)) {
            visit_mut::visit_item_mut(self, item);
        }
    }

    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        self.instrument_body(&mut function.block);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut syn::ImplItemFn) {
        self.instrument_body(&mut function.block);
    }

    fn visit_impl_item_const_mut(&mut self, _: &mut syn::ImplItemConst) {}
    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
    fn visit_pat_mut(&mut self, _: &mut syn::Pat) {}
    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}
