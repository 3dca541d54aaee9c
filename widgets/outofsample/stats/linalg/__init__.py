"""The fitting kernels, which learners and searches share.

| Kernel          | Reduces                                | Serves                              |
|-----------------|----------------------------------------|-------------------------------------|
| `orthogonal`    | one table, many row weights, by QR     | `LeastSquares`                      |
| `polybasis`     | one input, to orthogonal polynomials   | `Polynomial`, all degrees at once   |
| `reweighted`    | a basis, many row weights, to XᵀWX     | `LeastSquares`, `curve_refits`      |
| `curve_refits`  | one long input's resamples, by that    | `Polynomial`, and all degrees       |
| `standardised`  | one table, many row weights, scaled    | ridge, the lasso, components        |
| `blocks`        | a tall table's folds, to their XᵀX     | `standardised`, `crossproducts`     |
| `spectrum`      | those, to principal directions         | ridge and principal components      |
| `triangle`      | one table, to R of its QR              | the RSS of any subset; single steps |
| `crossproducts` | many tables, to XᵀX and Xᵀy            | searches, where well conditioned    |
| `full_fit`      | those, to the fit on all columns       | the same, and tells where that is   |
| `qr_stack`      | many tables' R, to fits on any subsets | searches everywhere else            |
| `glm`           | many fits of a family, to XᵀWX         | logistic and Poisson fits, searches |
| `indicators`    | a separated category, to a fixed slope | the same                            |
| `separation`    | the hard ones, to orthonormal bases    | the same: aliasing and separation   |
| `newton`        | any of those, by Newton's method       | both, and penalised fits            |
| `information`   | its columns, to XᵀWX that steps reuse  | the same                            |
| `centring`      | weighted rows, to deviations           | the kernels above                   |
| `t_test`        | coefficients, to p-values and limits   | every summary of a fit              |

A column is *aliased*, and left out of a fit, when the intercept and the kept columns before it
leave no more than `RANK_TOLERANCE` of its centred length. Only QR is exact enough to judge that.
Cross-products square the tolerance, so they are used only on problems that are far from it.
"""
