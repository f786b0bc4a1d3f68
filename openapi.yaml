openapi: 3.1.0
info:
  title: knightwalk
  description: |-
    How likely a chess knight is to stay on a board, and how many numbers it can dial on a keypad.

    Every question takes `GET` with a query string, or `POST` with the same names as a JSON object or a form. Names and values ignore case and surrounding space. An integer may also be a string such as `1,000`, `1e18` or `10^9+7`, and is read exactly. Send one past 2^53 as a string, since many JSON encoders round it. An unknown name is refused.

    Every answer has `query`, which asks the same question again. Integers that can pass 2^53 are decimal strings. An error is an RFC 9457 problem with a stable `code`. Only a request that cannot be read as HTTP, or has over 100 headers or 64 KiB of URL and headers, may get a bare 400, 414 or 431 with no body.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.3.0
servers:
- url: /
paths:
  /probability:
    get:
      tags:
      - probability
      summary: How likely a knight is to stay on the board
      description: A piece makes `k` moves, each drawn evenly from all its leaps, even those that leave the board. Once it has left, it does not come back. This is the probability that it is still on the board or, given `target`, on that square.
      operationId: probability
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type:
          - integer
          - string
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 3
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: k
        in: query
        description: 'How many moves the piece makes. From 0 to 10^18. Also called `moves` or `steps`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
        required: true
        schema:
          type:
          - integer
          - string
          format: int64
          minimum: 0
        example: 2
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
        example: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
        example: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: target
        in: query
        description: The square on which the piece must end, written as for `start`, or the word `start`.
        required: false
        schema:
          type: string
      - name: legal
        in: query
        description: Draw each move only from those that stay on the board. A piece that has none stays where it is.
        required: false
        schema:
          type: boolean
      - name: exact
        in: query
        description: Also give the answer as a fraction in lowest terms.
        required: false
        schema:
          type: boolean
      - name: method
        in: query
        description: 'Forces an algorithm. `forward`, `backward`, `backward_last` and `matrix_power` are the classic ones, `stencil` is the tuned sweep, `lanczos` is for a large `k`, `spectral` is for a large board too, and `recurrence` counts in whole numbers. Default: `auto`.'
        required: false
        schema:
          $ref: '#/components/schemas/ProbabilityMethodChoice'
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Probability'
              example:
                log10: -1.2041199826559248
                method: stencil
                probability: 0.0625
                query: n=3&k=2&row=0&column=0
            text/csv:
              schema:
                $ref: '#/components/schemas/Probability'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: How likely a knight is to stay on the board
      description: A piece makes `k` moves, each drawn evenly from all its leaps, even those that leave the board. Once it has left, it does not come back. This is the probability that it is still on the board or, given `target`, on that square.
      operationId: probability_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityRequest'
            example:
              column: 0
              k: 2
              n: 3
              row: 0
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Probability'
              example:
                log10: -1.2041199826559248
                method: stencil
                probability: 0.0625
                query: n=3&k=2&row=0&column=0
            text/csv:
              schema:
                $ref: '#/components/schemas/Probability'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/curve:
    get:
      tags:
      - probability
      summary: The probability for every number of moves up to k
      description: What `/probability` answers at numbers of moves that are spread up to `k`, for little more work than the last alone.
      operationId: probability_curve
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type:
          - integer
          - string
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 8
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: k
        in: query
        description: How many moves the piece makes. From 0 to 10^15. Also called `moves` or `steps`.
        required: true
        schema:
          type: integer
          format: int64
          maximum: 1000000000000000
          minimum: 0
        example: 6
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: target
        in: query
        description: The square on which the piece must end, written as for `start`, or the word `start`.
        required: false
        schema:
          type: string
      - name: legal
        in: query
        description: Draw each move only from those that stay on the board. A piece that has none stays where it is.
        required: false
        schema:
          type: boolean
      - name: k_min
        in: query
        description: 'The moves at the first point, from 0 to `k`. It leaves out early points at which a far target is too unlikely to be found within the limits. From 0 to 10^15. Default: `0`.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000000000
          minimum: 0
      - name: points
        in: query
        description: 'How many points to spread from `k_min` to `k` moves. There are fewer if there is no room for so many. From 2 to 10001. Default: `101`.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10001
          minimum: 2
        example: 4
      - name: spacing
        in: query
        description: 'How to spread the points: `linear` takes equal steps, and `log` takes equal ratios, from 1 at the least. Default: `linear`.'
        required: false
        schema:
          $ref: '#/components/schemas/ProbabilityCurveSpacingChoice'
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityCurve'
              example:
                points:
                - k: 0
                  log10: 0.0
                  probability: 1.0
                - k: 2
                  log10: -0.7269987279362623
                  probability: 0.1875
                - k: 4
                  log10: -1.0059785828571695
                  probability: 0.0986328125
                - k: 6
                  log10: -1.2602980839707878
                  probability: 0.0549163818359375
                query: n=8&k=6&row=7&column=0&points=4
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityCurve'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: The probability for every number of moves up to k
      description: What `/probability` answers at numbers of moves that are spread up to `k`, for little more work than the last alone.
      operationId: probability_curve_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityCurveRequest'
            example:
              k: 6
              n: 8
              points: 4
              start: a1
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityCurve'
              example:
                points:
                - k: 0
                  log10: 0.0
                  probability: 1.0
                - k: 2
                  log10: -0.7269987279362623
                  probability: 0.1875
                - k: 4
                  log10: -1.0059785828571695
                  probability: 0.0986328125
                - k: 6
                  log10: -1.2602980839707878
                  probability: 0.0549163818359375
                query: n=8&k=6&row=7&column=0&points=4
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityCurve'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/map:
    get:
      tags:
      - probability
      summary: The probability of staying on the board from every square
      description: What `/probability` answers for each start, on a board of up to 250,000 squares.
      operationId: probability_map
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 4
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: k
        in: query
        description: 'How many moves the piece makes. From 0 to 10^18. Also called `moves` or `steps`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
        required: true
        schema:
          type:
          - integer
          - string
          format: int64
          minimum: 0
        example: 2
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: normalize
        in: query
        description: Divide a map by its largest cell, or a distribution by its total, so that its shape outlives underflow.
        required: false
        schema:
          type: boolean
      - name: exact
        in: query
        description: 'Also give `walks`: for each square, how many sequences of moves qualify, as a decimal string.'
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityMap'
              example:
                grid:
                - - 0.125
                  - 0.15625
                  - 0.15625
                  - 0.125
                - - 0.15625
                  - 0.15625
                  - 0.15625
                  - 0.15625
                - - 0.15625
                  - 0.15625
                  - 0.15625
                  - 0.15625
                - - 0.125
                  - 0.15625
                  - 0.15625
                  - 0.125
                query: n=4&k=2
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityMap'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: The probability of staying on the board from every square
      description: What `/probability` answers for each start, on a board of up to 250,000 squares.
      operationId: probability_map_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityMapRequest'
            example:
              k: 2
              n: 4
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityMap'
              example:
                grid:
                - - 0.125
                  - 0.15625
                  - 0.15625
                  - 0.125
                - - 0.15625
                  - 0.15625
                  - 0.15625
                  - 0.15625
                - - 0.15625
                  - 0.15625
                  - 0.15625
                  - 0.15625
                - - 0.125
                  - 0.15625
                  - 0.15625
                  - 0.125
                query: n=4&k=2
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityMap'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/distribution:
    get:
      tags:
      - probability
      summary: Where the knight ends up
      description: The probability of being on each square after `k` moves, never having left, on a board of up to 250,000 squares.
      operationId: probability_distribution
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 4
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: k
        in: query
        description: 'How many moves the piece makes. From 0 to 10^18. Also called `moves` or `steps`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
        required: true
        schema:
          type:
          - integer
          - string
          format: int64
          minimum: 0
        example: 2
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: legal
        in: query
        description: Draw each move only from those that stay on the board. A piece that has none stays where it is.
        required: false
        schema:
          type: boolean
      - name: normalize
        in: query
        description: Divide a map by its largest cell, or a distribution by its total, so that its shape outlives underflow.
        required: false
        schema:
          type: boolean
      - name: exact
        in: query
        description: 'Also give `walks`: for each square, how many sequences of moves qualify, as a decimal string.'
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityDistribution'
              example:
                grid:
                - - 0.0
                  - 0.015625
                  - 0.0
                  - 0.03125
                - - 0.015625
                  - 0.0
                  - 0.0
                  - 0.0
                - - 0.0
                  - 0.0
                  - 0.0
                  - 0.015625
                - - 0.03125
                  - 0.0
                  - 0.015625
                  - 0.0
                log10: -0.9030899869919435
                probability: 0.125
                query: n=4&k=2&row=3&column=0
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityDistribution'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: Where the knight ends up
      description: The probability of being on each square after `k` moves, never having left, on a board of up to 250,000 squares.
      operationId: probability_distribution_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityDistributionRequest'
            example:
              k: 2
              n: 4
              start: a1
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityDistribution'
              example:
                grid:
                - - 0.0
                  - 0.015625
                  - 0.0
                  - 0.03125
                - - 0.015625
                  - 0.0
                  - 0.0
                  - 0.0
                - - 0.0
                  - 0.0
                  - 0.0
                  - 0.015625
                - - 0.03125
                  - 0.0
                  - 0.015625
                  - 0.0
                log10: -0.9030899869919435
                probability: 0.125
                query: n=4&k=2&row=3&column=0
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityDistribution'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/lifetime:
    get:
      tags:
      - probability
      summary: How long until the knight falls off
      description: The mean and the variance of the number of moves until the piece leaves the board, and the rate at which its survival decays. Each is right to a relative 1e-9.
      operationId: probability_lifetime
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 8
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: exact
        in: query
        description: Also give the answer as a fraction in lowest terms.
        required: false
        schema:
          type: boolean
      - name: percentile
        in: query
        description: Adds the number of moves by which the piece has fallen off in this percentage of its walks. From 1 to 99.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 99
          minimum: 1
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityLifetime'
              example:
                decay_rate: 0.751332572879919
                expected_moves: 1.9525249995183138
                log10_decay_rate: -0.12416778257597498
                query: n=8&row=7&column=0
                variance: 5.6077843416001425
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityLifetime'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: How long until the knight falls off
      description: The mean and the variance of the number of moves until the piece leaves the board, and the rate at which its survival decays. Each is right to a relative 1e-9.
      operationId: probability_lifetime_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityLifetimeRequest'
            example:
              n: 8
              start: a1
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityLifetime'
              example:
                decay_rate: 0.751332572879919
                expected_moves: 1.9525249995183138
                log10_decay_rate: -0.12416778257597498
                query: n=8&row=7&column=0
                variance: 5.6077843416001425
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityLifetime'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/arrival:
    get:
      tags:
      - probability
      summary: How long until the knight reaches a square
      description: 'Here the piece never leaves the board: it draws evenly from its legal moves. This is the expected number of moves, at least one, until it first stands on `target`, to a relative 1e-9.'
      operationId: probability_arrival
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 8
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: target
        in: query
        description: The square to reach, written as for `start`. The start, if left out.
        required: false
        schema:
          type: string
        example: h8
      - name: exact
        in: query
        description: Also give the answer as a fraction in lowest terms.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityArrival'
              example:
                expected_moves: 212.7511849193865
                query: n=8&row=7&column=0&target=0:7
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityArrival'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: How long until the knight reaches a square
      description: 'Here the piece never leaves the board: it draws evenly from its legal moves. This is the expected number of moves, at least one, until it first stands on `target`, to a relative 1e-9.'
      operationId: probability_arrival_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityArrivalRequest'
            example:
              n: 8
              start: a1
              target: h8
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityArrival'
              example:
                expected_moves: 212.7511849193865
                query: n=8&row=7&column=0&target=0:7
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityArrival'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/paths:
    get:
      tags:
      - probability
      summary: How many paths stay on the board, or leave it
      description: Counts the sequences of `k` moves that never leave the board and, given `target`, end on that square. LeetCode 576 is `piece=wazir&exit&up_to`.
      operationId: probability_paths
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type:
          - integer
          - string
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 8
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: k
        in: query
        description: 'How many moves the piece makes. From 0 to 10^18. Also called `moves` or `steps`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
        required: true
        schema:
          type:
          - integer
          - string
          format: int64
          minimum: 0
        example: 6
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: target
        in: query
        description: The square on which the piece must end, written as for `start`, or the word `start`.
        required: false
        schema:
          type: string
      - name: exit
        in: query
        description: Count instead the paths whose last move is the first to leave the board. It conflicts with `target`.
        required: false
        schema:
          type: boolean
        example: true
      - name: up_to
        in: query
        description: Add up every number of moves from 0 to `k`.
        required: false
        schema:
          type: boolean
      - name: modulus
        in: query
        description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 9007199254740992
          minimum: 1
      - name: exact
        in: query
        description: Also give whole counts, as decimal strings.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PathCount'
              example:
                count: 4420
                modulus: 1000000007
                query: n=8&k=6&row=7&column=0&exit=true
            text/csv:
              schema:
                $ref: '#/components/schemas/PathCount'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: How many paths stay on the board, or leave it
      description: Counts the sequences of `k` moves that never leave the board and, given `target`, end on that square. LeetCode 576 is `piece=wazir&exit&up_to`.
      operationId: probability_paths_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityPathsRequest'
            example:
              exit: true
              k: 6
              n: 8
              start: a1
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PathCount'
              example:
                count: 4420
                modulus: 1000000007
                query: n=8&k=6&row=7&column=0&exit=true
            text/csv:
              schema:
                $ref: '#/components/schemas/PathCount'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/sequence:
    get:
      tags:
      - probability
      summary: The counts of paths for every number of moves up to k
      description: What `/probability/paths` answers for each number of moves from 0 to `k`, in one list.
      operationId: probability_sequence
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type:
          - integer
          - string
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 8
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: k
        in: query
        description: How many moves the piece makes. From 0 to 100000. Also called `moves` or `steps`.
        required: true
        schema:
          type: integer
          format: int64
          maximum: 100000
          minimum: 0
        example: 6
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: target
        in: query
        description: The square on which the piece must end, written as for `start`, or the word `start`.
        required: false
        schema:
          type: string
      - name: exit
        in: query
        description: Count instead the paths whose last move is the first to leave the board. It conflicts with `target`.
        required: false
        schema:
          type: boolean
      - name: up_to
        in: query
        description: Add up every number of moves from 0 to `k`.
        required: false
        schema:
          type: boolean
      - name: modulus
        in: query
        description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 9007199254740992
          minimum: 1
      - name: exact
        in: query
        description: Also give whole counts, as decimal strings.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PathSequence'
              example:
                counts:
                - 1
                - 2
                - 12
                - 64
                - 404
                - 2352
                - 14396
                modulus: 1000000007
                query: n=8&k=6&row=7&column=0
            text/csv:
              schema:
                $ref: '#/components/schemas/PathSequence'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: The counts of paths for every number of moves up to k
      description: What `/probability/paths` answers for each number of moves from 0 to `k`, in one list.
      operationId: probability_sequence_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilitySequenceRequest'
            example:
              k: 6
              n: 8
              start: a1
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PathSequence'
              example:
                counts:
                - 1
                - 2
                - 12
                - 64
                - 404
                - 2352
                - 14396
                modulus: 1000000007
                query: n=8&k=6&row=7&column=0
            text/csv:
              schema:
                $ref: '#/components/schemas/PathSequence'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/recurrence:
    get:
      tags:
      - probability
      summary: The recurrence that the counts of paths obey
      description: Finds the shortest linear recurrence that gives the whole count of `/probability/paths` for every number of moves, its generating function, and the rate at which the counts grow.
      operationId: probability_recurrence
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 4
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: target
        in: query
        description: The square on which the piece must end, written as for `start`, or the word `start`.
        required: false
        schema:
          type: string
      - name: exit
        in: query
        description: Count instead the paths whose last move is the first to leave the board. It conflicts with `target`.
        required: false
        schema:
          type: boolean
      - name: up_to
        in: query
        description: Add up every number of moves from 0 to `k`.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PathRecurrence'
              example:
                coefficients:
                - '2'
                - '6'
                - '-8'
                generating_function:
                  denominator:
                  - '1'
                  - '-2'
                  - '-6'
                  - '8'
                  numerator:
                  - '1'
                  - '0'
                  - '-2'
                growth: 3.102775049096641
                initial:
                - '1'
                - '2'
                - '8'
                query: n=4&row=3&column=0
            text/csv:
              schema:
                $ref: '#/components/schemas/PathRecurrence'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: The recurrence that the counts of paths obey
      description: Finds the shortest linear recurrence that gives the whole count of `/probability/paths` for every number of moves, its generating function, and the rate at which the counts grow.
      operationId: probability_recurrence_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityRecurrenceRequest'
            example:
              n: 4
              start: a1
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PathRecurrence'
              example:
                coefficients:
                - '2'
                - '6'
                - '-8'
                generating_function:
                  denominator:
                  - '1'
                  - '-2'
                  - '-6'
                  - '8'
                  numerator:
                  - '1'
                  - '0'
                  - '-2'
                growth: 3.102775049096641
                initial:
                - '1'
                - '2'
                - '8'
                query: n=4&row=3&column=0
            text/csv:
              schema:
                $ref: '#/components/schemas/PathRecurrence'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/distance:
    get:
      tags:
      - probability
      summary: The fewest moves from one square to another
      description: The length of the shortest path from the start to `target` that stays on the board. With `paths`, also how many there are of that length, and one of them.
      operationId: probability_distance
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type:
          - integer
          - string
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 8
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: target
        in: query
        description: The square to reach, written as for `start`.
        required: true
        schema:
          type: string
        example: h8
      - name: paths
        in: query
        description: Also count the shortest paths, and give the first of them.
        required: false
        schema:
          type: boolean
        example: true
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityDistance'
              example:
                first_path:
                - - 7
                  - 0
                - - 5
                  - 1
                - - 3
                  - 0
                - - 1
                  - 1
                - - 0
                  - 3
                - - 1
                  - 5
                - - 0
                  - 7
                moves: 6
                paths: '108'
                query: n=8&row=7&column=0&target=0:7&paths=true
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityDistance'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: The fewest moves from one square to another
      description: The length of the shortest path from the start to `target` that stays on the board. With `paths`, also how many there are of that length, and one of them.
      operationId: probability_distance_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityDistanceRequest'
            example:
              n: 8
              paths: true
              start: a1
              target: h8
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityDistance'
              example:
                first_path:
                - - 7
                  - 0
                - - 5
                  - 1
                - - 3
                  - 0
                - - 1
                  - 1
                - - 0
                  - 3
                - - 1
                  - 5
                - - 0
                  - 7
                moves: 6
                paths: '108'
                query: n=8&row=7&column=0&target=0:7&paths=true
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityDistance'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /probability/reach:
    get:
      tags:
      - probability
      summary: The fewest moves to every square
      description: What `/probability/distance` answers for each target, and how many squares lie at each distance, on a board of up to 250,000 squares.
      operationId: probability_reach
      parameters:
      - name: n
        in: query
        description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
        example: 4
      - name: height
        in: query
        description: The rows of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: width
        in: query
        description: The columns of a rectangular board. From 1 to 10^9.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000000000
          minimum: 1
      - name: row
        in: query
        description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: column
        in: query
        description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999999999
          minimum: 0
      - name: start
        in: query
        description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        required: false
        schema:
          type: string
        example: a1
      - name: piece
        in: query
        description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: blocked
        in: query
        description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        required: false
        schema:
          type: string
      - name: stay
        in: query
        description: Make staying put one more move, as likely as each of the others.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityReach'
              example:
                grid:
                - - 5
                  - 2
                  - 3
                  - 2
                - - 2
                  - 1
                  - 4
                  - 3
                - - 3
                  - 4
                  - 1
                  - 2
                - - 0
                  - 3
                  - 2
                  - 5
                query: n=4&row=3&column=0
                squares:
                - 1
                - 2
                - 5
                - 4
                - 2
                - 2
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityReach'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - probability
      summary: The fewest moves to every square
      description: What `/probability/distance` answers for each target, and how many squares lie at each distance, on a board of up to 250,000 squares.
      operationId: probability_reach_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProbabilityReachRequest'
            example:
              n: 4
              start: a1
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProbabilityReach'
              example:
                grid:
                - - 5
                  - 2
                  - 3
                  - 2
                - - 2
                  - 1
                  - 4
                  - 3
                - - 3
                  - 4
                  - 1
                  - 2
                - - 0
                  - 3
                  - 2
                  - 5
                query: n=4&row=3&column=0
                squares:
                - 1
                - 2
                - 5
                - 4
                - 2
                - 2
            text/csv:
              schema:
                $ref: '#/components/schemas/ProbabilityReach'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /dialer:
    get:
      tags:
      - dialer
      summary: How many numbers a knight can dial
      description: A piece starts on a key and presses it, then hops from key to key and presses each. This counts the different numbers of `n` keys that it can dial, those that begin with 0 included.
      operationId: dialer
      parameters:
      - name: n
        in: query
        description: 'How many keys a number has. From 1 to 10^18. Also called `length` or `digits`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
        required: false
        schema:
          type:
          - integer
          - string
          format: int64
          minimum: 1
        example: 52
      - name: hops
        in: query
        description: 'How many hops a number takes, which is one less than `n`. Send either. From 0 to 999999999999999999. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
        required: false
        schema:
          type:
          - integer
          - string
          format: int64
          minimum: 0
      - name: modulus
        in: query
        description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 9007199254740992
          minimum: 1
      - name: exact
        in: query
        description: Also give whole counts, as decimal strings.
        required: false
        schema:
          type: boolean
      - name: up_to
        in: query
        description: Add up the counts of every length from 1 to `n`.
        required: false
        schema:
          type: boolean
      - name: by
        in: query
        description: Also give the count for each key that a number may `start` with, or `end` with.
        required: false
        schema:
          $ref: '#/components/schemas/DialerByChoice'
      - name: method
        in: query
        description: 'Forces an algorithm: `recursion` takes exponential time, `memo` and `bottom_up` linear, and `recurrence` logarithmic. Default: `auto`.'
        required: false
        schema:
          $ref: '#/components/schemas/DialerMethodChoice'
      - name: start
        in: query
        description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: end
        in: query
        description: The keys that a number may end with, written as for `start`.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: piece
        in: query
        description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: stay
        in: query
        description: Let the piece press the same key twice running.
        required: false
        schema:
          type: boolean
      - name: keypad
        in: query
        description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        required: false
        schema:
          type: string
      - name: next
        in: query
        description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: at_most
        in: query
        description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        required: false
        schema:
          type: string
      - name: distinct
        in: query
        description: Press no key twice.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerCount'
              example:
                count: 690023703
                method: recurrence
                modulus: 1000000007
                query: n=52
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerCount'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - dialer
      summary: How many numbers a knight can dial
      description: A piece starts on a key and presses it, then hops from key to key and presses each. This counts the different numbers of `n` keys that it can dial, those that begin with 0 included.
      operationId: dialer_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DialerRequest'
            example:
              n: 52
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerCount'
              example:
                count: 690023703
                method: recurrence
                modulus: 1000000007
                query: n=52
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerCount'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /dialer/numbers:
    get:
      tags:
      - dialer
      summary: Which numbers a knight can dial
      description: Lists the numbers that `/dialer` counts, a page at a time, or draws some of them so that each is equally likely.
      operationId: dialer_numbers
      parameters:
      - name: n
        in: query
        description: How many keys a number has. From 1 to 1000. Also called `length` or `digits`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 1000
          minimum: 1
        example: 3
      - name: hops
        in: query
        description: How many hops a number takes, which is one less than `n`. Send either. From 0 to 999.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 999
          minimum: 0
      - name: limit
        in: query
        description: 'The most numbers to list. From 1 to 10000. Default: `100`.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 10000
          minimum: 1
      - name: offset
        in: query
        description: 'How many numbers to pass over. A late page is as quick as the first. Up to 2000 digits. Default: `0`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
        required: false
        schema:
          type:
          - string
          - integer
      - name: sample
        in: query
        description: Draw `limit` numbers at random, with replacement, instead of a page.
        required: false
        schema:
          type: boolean
      - name: seed
        in: query
        description: 'With `sample`: the same seed gives the same draws. From 0 to 2^53. Default: `0`.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 9007199254740992
          minimum: 0
      - name: start
        in: query
        description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
        example:
        - '6'
      - name: end
        in: query
        description: The keys that a number may end with, written as for `start`.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: piece
        in: query
        description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: stay
        in: query
        description: Let the piece press the same key twice running.
        required: false
        schema:
          type: boolean
      - name: keypad
        in: query
        description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        required: false
        schema:
          type: string
      - name: next
        in: query
        description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: at_most
        in: query
        description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        required: false
        schema:
          type: string
      - name: distinct
        in: query
        description: Press no key twice.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerNumbers'
              example:
                next_offset: null
                numbers:
                - '604'
                - '606'
                - '616'
                - '618'
                - '672'
                - '676'
                query: n=3&start=6
                total: '6'
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerNumbers'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - dialer
      summary: Which numbers a knight can dial
      description: Lists the numbers that `/dialer` counts, a page at a time, or draws some of them so that each is equally likely.
      operationId: dialer_numbers_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DialerNumbersRequest'
            example:
              n: 3
              start:
              - '6'
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerNumbers'
              example:
                next_offset: null
                numbers:
                - '604'
                - '606'
                - '616'
                - '618'
                - '672'
                - '676'
                query: n=3&start=6
                total: '6'
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerNumbers'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /dialer/sequence:
    get:
      tags:
      - dialer
      summary: The counts of numbers for every length up to n
      description: What `/dialer` answers for each length from 1 to `n`, in one list.
      operationId: dialer_sequence
      parameters:
      - name: n
        in: query
        description: How many keys a number has. From 1 to 100000. Also called `length` or `digits`.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 100000
          minimum: 1
        example: 8
      - name: hops
        in: query
        description: How many hops a number takes, which is one less than `n`. Send either. From 0 to 99999.
        required: false
        schema:
          type: integer
          format: int64
          maximum: 99999
          minimum: 0
      - name: modulus
        in: query
        description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
        required: false
        schema:
          type: integer
          format: int64
          maximum: 9007199254740992
          minimum: 1
      - name: exact
        in: query
        description: Also give whole counts, as decimal strings.
        required: false
        schema:
          type: boolean
      - name: start
        in: query
        description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: end
        in: query
        description: The keys that a number may end with, written as for `start`.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: piece
        in: query
        description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: stay
        in: query
        description: Let the piece press the same key twice running.
        required: false
        schema:
          type: boolean
      - name: keypad
        in: query
        description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        required: false
        schema:
          type: string
      - name: next
        in: query
        description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: at_most
        in: query
        description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        required: false
        schema:
          type: string
      - name: distinct
        in: query
        description: Press no key twice.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerSequence'
              example:
                counts:
                - 10
                - 20
                - 46
                - 104
                - 240
                - 544
                - 1256
                - 2848
                modulus: 1000000007
                query: n=8
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerSequence'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - dialer
      summary: The counts of numbers for every length up to n
      description: What `/dialer` answers for each length from 1 to `n`, in one list.
      operationId: dialer_sequence_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DialerSequenceRequest'
            example:
              n: 8
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerSequence'
              example:
                counts:
                - 10
                - 20
                - 46
                - 104
                - 240
                - 544
                - 1256
                - 2848
                modulus: 1000000007
                query: n=8
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerSequence'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /dialer/recurrence:
    get:
      tags:
      - dialer
      summary: The recurrence that the counts of numbers obey
      description: Derives, from the keypad and the piece, the shortest linear recurrence that gives the whole count for every length, and the rate at which the counts grow.
      operationId: dialer_recurrence
      parameters:
      - name: start
        in: query
        description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
        example:
        - '6'
      - name: end
        in: query
        description: The keys that a number may end with, written as for `start`.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: piece
        in: query
        description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: stay
        in: query
        description: Let the piece press the same key twice running.
        required: false
        schema:
          type: boolean
      - name: keypad
        in: query
        description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        required: false
        schema:
          type: string
      - name: next
        in: query
        description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: at_most
        in: query
        description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        required: false
        schema:
          type: string
      - name: distinct
        in: query
        description: Press no key twice.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerRecurrence'
              example:
                coefficients:
                - '0'
                - '6'
                - '0'
                - '-4'
                generating_function:
                  denominator:
                  - '1'
                  - '0'
                  - '-6'
                  - '0'
                  - '4'
                  numerator:
                  - '0'
                  - '1'
                  - '3'
                  - '0'
                  - '-2'
                growth: 2.2882456112707374
                initial:
                - '1'
                - '3'
                - '6'
                - '16'
                query: start=6
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerRecurrence'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - dialer
      summary: The recurrence that the counts of numbers obey
      description: Derives, from the keypad and the piece, the shortest linear recurrence that gives the whole count for every length, and the rate at which the counts grow.
      operationId: dialer_recurrence_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DialerRecurrenceRequest'
            example:
              start:
              - '6'
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerRecurrence'
              example:
                coefficients:
                - '0'
                - '6'
                - '0'
                - '-4'
                generating_function:
                  denominator:
                  - '1'
                  - '0'
                  - '-6'
                  - '0'
                  - '4'
                  numerator:
                  - '0'
                  - '1'
                  - '3'
                  - '0'
                  - '-2'
                growth: 2.2882456112707374
                initial:
                - '1'
                - '3'
                - '6'
                - '16'
                query: start=6
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerRecurrence'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /dialer/check:
    get:
      tags:
      - dialer
      summary: Whether a knight can dial a number
      description: Says where `number` stands among all the numbers of its length that can be dialed, or else which of its keys is the first to break a rule.
      operationId: dialer_check
      parameters:
      - name: number
        in: query
        description: 'The number to check: 1 to 1000 keys, with nothing between them.'
        required: true
        schema:
          type: string
        example: '6040434'
      - name: start
        in: query
        description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: end
        in: query
        description: The keys that a number may end with, written as for `start`.
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: piece
        in: query
        description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: stay
        in: query
        description: Let the piece press the same key twice running.
        required: false
        schema:
          type: boolean
      - name: keypad
        in: query
        description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        required: false
        schema:
          type: string
      - name: next
        in: query
        description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        required: false
        schema:
          type: array
          items:
            type:
            - string
            - integer
        explode: false
      - name: at_most
        in: query
        description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        required: false
        schema:
          type: string
      - name: distinct
        in: query
        description: Press no key twice.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: '`csv` gives the answer as a table with a header row. Errors stay JSON. Default: `json`.'
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerCheck'
              example:
                dialable: true
                offset: '714'
                query: number=6040434
                reason: null
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerCheck'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
    post:
      tags:
      - dialer
      summary: Whether a knight can dial a number
      description: Says where `number` stands among all the numbers of its length that can be dialed, or else which of its keys is the first to break a rule.
      operationId: dialer_check_post
      requestBody:
        description: The parameters. A form with the same names works too.
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DialerCheckRequest'
            example:
              number: '6040434'
        required: true
      responses:
        '200':
          description: The answer. With `format=csv`, its fields or the items of its list are a table's rows.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, a tag. Sent back as `If-None-Match`, it gets a 304 with no body.
            Server-Timing:
              schema:
                type: string
              description: 'On a miss, the solver''s time in milliseconds: `solve;dur=0.018`.'
            X-Cache:
              schema:
                type: string
              description: '`hit`, `miss`, or `shared` if it joined a solve under way.'
            X-Request-Id:
              schema:
                type: string
              description: The caller's id for the request, or a new one.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DialerCheck'
              example:
                dialable: true
                offset: '714'
                query: number=6040434
                reason: null
            text/csv:
              schema:
                $ref: '#/components/schemas/DialerCheck'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /batch:
    get:
      tags:
      - service
      summary: Ask one question over ranges of its parameters
      description: 'A table with a row for each combination of the ranges in the query, up to 10,000 rows. An integer may be `1..25`, or `0..100..10` with a step, and any parameter may list alternatives: `knight|king`. Each parameter that varies gets a column, in the order written, and the last varies fastest. A row that is refused fails alone.'
      operationId: batch_ranges
      parameters:
      - name: path
        in: query
        description: The route whose question each row asks.
        required: true
        schema:
          $ref: '#/components/schemas/PathChoice'
        example: /dialer
      - name: format
        in: query
        description: The format of the table that comes back. `json` is JSON Lines, unless the table came as a list. A file keeps its own format if this is left out, and ranges give JSON Lines.
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      - name: check
        in: query
        description: A column of your own answers. Each row gains `ok`, which says whether that column agrees with its `probability`, `count`, `expected_moves` or `moves`.
        required: false
        schema:
          type: string
      - name: tolerance
        in: query
        description: 'With `check`: the relative difference that is allowed. Whole numbers must be equal. Default: `1e-6`.'
        required: false
        schema:
          type: number
          minimum: 0
      - name: n
        in: query
        description: An integer, a range or alternatives, for `/probability`, `/probability/curve`, `/probability/map`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`, `/probability/reach`, `/dialer`, `/dialer/numbers`, `/dialer/sequence`.
        required: false
        schema:
          type:
          - string
          - integer
        example: 1..3
      - name: height
        in: query
        description: An integer, a range or alternatives, for `/probability`, `/probability/curve`, `/probability/map`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`, `/probability/reach`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: width
        in: query
        description: An integer, a range or alternatives, for `/probability`, `/probability/curve`, `/probability/map`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`, `/probability/reach`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: k
        in: query
        description: An integer, a range or alternatives, for `/probability`, `/probability/curve`, `/probability/map`, `/probability/distribution`, `/probability/paths`, `/probability/sequence`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: row
        in: query
        description: An integer, a range or alternatives, for `/probability`, `/probability/curve`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`, `/probability/reach`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: column
        in: query
        description: An integer, a range or alternatives, for `/probability`, `/probability/curve`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`, `/probability/reach`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: start
        in: query
        description: A value or alternatives, for `/probability`, `/probability/curve`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`, `/probability/reach`, `/dialer`, `/dialer/numbers`, `/dialer/sequence`, `/dialer/recurrence`, `/dialer/check`.
        required: false
        schema:
          type:
          - string
      - name: piece
        in: query
        description: A value or alternatives, for `/probability`, `/probability/curve`, `/probability/map`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`, `/probability/reach`, `/dialer`, `/dialer/numbers`, `/dialer/sequence`, `/dialer/recurrence`, `/dialer/check`.
        required: false
        schema:
          type:
          - string
      - name: blocked
        in: query
        description: A value or alternatives, for `/probability`, `/probability/curve`, `/probability/map`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`, `/probability/reach`.
        required: false
        schema:
          type:
          - string
      - name: stay
        in: query
        description: A boolean or alternatives, for `/probability`, `/probability/curve`, `/probability/map`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`, `/probability/reach`, `/dialer`, `/dialer/numbers`, `/dialer/sequence`, `/dialer/recurrence`, `/dialer/check`.
        required: false
        schema:
          type:
          - string
          - boolean
      - name: target
        in: query
        description: A value or alternatives, for `/probability`, `/probability/curve`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/probability/distance`.
        required: false
        schema:
          type:
          - string
      - name: legal
        in: query
        description: A boolean or alternatives, for `/probability`, `/probability/curve`, `/probability/distribution`.
        required: false
        schema:
          type:
          - string
          - boolean
      - name: exact
        in: query
        description: A boolean or alternatives, for `/probability`, `/probability/map`, `/probability/distribution`, `/probability/lifetime`, `/probability/arrival`, `/probability/paths`, `/probability/sequence`, `/dialer`, `/dialer/sequence`.
        required: false
        schema:
          type:
          - string
          - boolean
      - name: method
        in: query
        description: A value or alternatives, for `/probability`, `/dialer`.
        required: false
        schema:
          type:
          - string
      - name: k_min
        in: query
        description: An integer, a range or alternatives, for `/probability/curve`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: points
        in: query
        description: An integer, a range or alternatives, for `/probability/curve`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: spacing
        in: query
        description: A value or alternatives, for `/probability/curve`.
        required: false
        schema:
          type:
          - string
      - name: normalize
        in: query
        description: A boolean or alternatives, for `/probability/map`, `/probability/distribution`.
        required: false
        schema:
          type:
          - string
          - boolean
      - name: percentile
        in: query
        description: An integer, a range or alternatives, for `/probability/lifetime`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: exit
        in: query
        description: A boolean or alternatives, for `/probability/paths`, `/probability/sequence`, `/probability/recurrence`.
        required: false
        schema:
          type:
          - string
          - boolean
      - name: up_to
        in: query
        description: A boolean or alternatives, for `/probability/paths`, `/probability/sequence`, `/probability/recurrence`, `/dialer`.
        required: false
        schema:
          type:
          - string
          - boolean
      - name: modulus
        in: query
        description: An integer, a range or alternatives, for `/probability/paths`, `/probability/sequence`, `/dialer`, `/dialer/sequence`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: paths
        in: query
        description: A boolean or alternatives, for `/probability/distance`.
        required: false
        schema:
          type:
          - string
          - boolean
      - name: hops
        in: query
        description: An integer, a range or alternatives, for `/dialer`, `/dialer/numbers`, `/dialer/sequence`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: by
        in: query
        description: A value or alternatives, for `/dialer`.
        required: false
        schema:
          type:
          - string
      - name: end
        in: query
        description: A value or alternatives, for `/dialer`, `/dialer/numbers`, `/dialer/sequence`, `/dialer/recurrence`, `/dialer/check`.
        required: false
        schema:
          type:
          - string
      - name: keypad
        in: query
        description: A value or alternatives, for `/dialer`, `/dialer/numbers`, `/dialer/sequence`, `/dialer/recurrence`, `/dialer/check`.
        required: false
        schema:
          type:
          - string
      - name: next
        in: query
        description: A value or alternatives, for `/dialer`, `/dialer/numbers`, `/dialer/sequence`, `/dialer/recurrence`, `/dialer/check`.
        required: false
        schema:
          type:
          - string
      - name: at_most
        in: query
        description: A value or alternatives, for `/dialer`, `/dialer/numbers`, `/dialer/sequence`, `/dialer/recurrence`, `/dialer/check`.
        required: false
        schema:
          type:
          - string
      - name: distinct
        in: query
        description: A boolean or alternatives, for `/dialer`, `/dialer/numbers`, `/dialer/sequence`, `/dialer/recurrence`, `/dialer/check`.
        required: false
        schema:
          type:
          - string
          - boolean
      - name: limit
        in: query
        description: An integer, a range or alternatives, for `/dialer/numbers`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: offset
        in: query
        description: An integer, a range or alternatives, for `/dialer/numbers`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: sample
        in: query
        description: A boolean or alternatives, for `/dialer/numbers`.
        required: false
        schema:
          type:
          - string
          - boolean
      - name: seed
        in: query
        description: An integer, a range or alternatives, for `/dialer/numbers`.
        required: false
        schema:
          type:
          - string
          - integer
      - name: number
        in: query
        description: A value or alternatives, for `/dialer/check`.
        required: false
        schema:
          type:
          - string
      responses:
        '200':
          description: The rows with their answers.
          headers:
            ETag:
              schema:
                type: string
              description: Sent back as `If-None-Match`, it gets a 304. There is none if a row got a 429 or a 503.
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait, if a row got a 429 or a 503.
          content:
            text/csv:
              schema:
                type: string
              example: |
                n,count,modulus,method,query,error
                2,20,1000000007,recurrence,n=2,
            application/x-ndjson:
              schema:
                type: string
              example: |
                {"n":2,"answer":{"count":20,"modulus":1000000007,"method":"recurrence","query":"n=2"}}
        '400':
          $ref: '#/components/responses/BadRequest'
        '404':
          $ref: '#/components/responses/NoSuchRoute'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
    post:
      tags:
      - service
      summary: Ask many questions in one request
      description: |-
        Answers come in the order of asking. An item that is refused fails alone, with its problem as its body. The batch shares one deadline, and one limit of 16 MiB on its answers.

        With `path`, the body is instead a table of up to 10,000 rows, as CSV, JSON Lines or a JSON list of objects. A column named for a parameter gives it, other columns are carried through, and the rest of the query holds for every row. The table comes back with the answers beside the rows.
      operationId: batch
      parameters:
      - name: path
        in: query
        description: The route whose question each row asks.
        required: false
        schema:
          $ref: '#/components/schemas/PathChoice'
      - name: format
        in: query
        description: The format of the table that comes back. `json` is JSON Lines, unless the table came as a list. A file keeps its own format if this is left out, and ranges give JSON Lines.
        required: false
        schema:
          $ref: '#/components/schemas/FormatChoice'
      - name: check
        in: query
        description: A column of your own answers. Each row gains `ok`, which says whether that column agrees with its `probability`, `count`, `expected_moves` or `moves`.
        required: false
        schema:
          type: string
      - name: tolerance
        in: query
        description: 'With `check`: the relative difference that is allowed. Whole numbers must be equal. Default: `1e-6`.'
        required: false
        schema:
          type: number
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/BatchRequest'
              - type: array
                items:
                  $ref: '#/components/schemas/BatchQuestion'
                maxItems: 1000
            example:
              requests:
              - params:
                  column: 0
                  k: 2
                  n: 3
                  row: 0
                path: /probability
              - params:
                  n: 52
                path: /dialer
          application/x-ndjson:
            schema:
              type: string
              format: binary
              description: |-
                A table, such as:
                ```
                {"n":2}
                ```
          text/csv:
            schema:
              type: string
              format: binary
              description: |-
                A table, such as:
                ```
                n
                2
                ```
        required: true
      responses:
        '200':
          description: An outcome for each question, or the table with its answers.
          headers:
            Retry-After:
              schema:
                type: integer
              description: Seconds to wait, if an item got a 429 or a 503.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
            text/csv:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
              example: |
                n,count,modulus,method,query,error
                2,20,1000000007,recurrence,n=2,
            application/x-ndjson:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
              example: |
                {"n":2,"answer":{"count":20,"modulus":1000000007,"method":"recurrence","query":"n=2"}}
        '400':
          $ref: '#/components/responses/BadRequest'
        '404':
          $ref: '#/components/responses/NoSuchRoute'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '415':
          $ref: '#/components/responses/CompressedBody'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
  /:
    get:
      tags:
      - service
      summary: List the routes
      operationId: index
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Index'
  /healthz:
    get:
      tags:
      - service
      summary: Check that the service is alive
      operationId: health
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /readyz:
    get:
      tags:
      - service
      summary: Check that the service wants traffic
      operationId: readiness
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          $ref: '#/components/responses/Unavailable'
  /info:
    get:
      tags:
      - service
      summary: Show the version and the limits
      operationId: info
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Info'
  /metrics:
    get:
      tags:
      - service
      summary: Show the metrics, for Prometheus
      operationId: metrics
      responses:
        '200':
          description: Success.
          content:
            text/plain:
              schema:
                type: string
  /docs:
    get:
      tags:
      - service
      summary: Browse the spec, and try requests
      operationId: docs
      responses:
        '200':
          description: Success.
          content:
            text/html:
              schema:
                type: string
  /openapi.json:
    get:
      tags:
      - service
      summary: Show the OpenAPI spec as JSON
      operationId: openapi_json
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                type: object
  /openapi.yaml:
    get:
      tags:
      - service
      summary: Show the OpenAPI spec as YAML
      operationId: openapi_yaml
      responses:
        '200':
          description: Success.
          content:
            application/yaml:
              schema:
                type: object
components:
  schemas:
    BatchAnswer:
      description: For a list of requests, an outcome for each, in the same order. Or else the table.
      required:
      - responses
      properties:
        responses:
          type: array
          items:
            $ref: '#/components/schemas/BatchOutcome'
    BatchOutcome:
      anyOf:
      - $ref: '#/components/schemas/ProbabilityBatchOutcome'
      - $ref: '#/components/schemas/ProbabilityCurveBatchOutcome'
      - $ref: '#/components/schemas/ProbabilityMapBatchOutcome'
      - $ref: '#/components/schemas/ProbabilityDistributionBatchOutcome'
      - $ref: '#/components/schemas/ProbabilityLifetimeBatchOutcome'
      - $ref: '#/components/schemas/ProbabilityArrivalBatchOutcome'
      - $ref: '#/components/schemas/ProbabilityPathsBatchOutcome'
      - $ref: '#/components/schemas/ProbabilitySequenceBatchOutcome'
      - $ref: '#/components/schemas/ProbabilityRecurrenceBatchOutcome'
      - $ref: '#/components/schemas/ProbabilityDistanceBatchOutcome'
      - $ref: '#/components/schemas/ProbabilityReachBatchOutcome'
      - $ref: '#/components/schemas/DialerBatchOutcome'
      - $ref: '#/components/schemas/DialerNumbersBatchOutcome'
      - $ref: '#/components/schemas/DialerSequenceBatchOutcome'
      - $ref: '#/components/schemas/DialerRecurrenceBatchOutcome'
      - $ref: '#/components/schemas/DialerCheckBatchOutcome'
      - $ref: '#/components/schemas/UnroutedBatchOutcome'
      description: What one question would have got alone.
    BatchQuestion:
      oneOf:
      - $ref: '#/components/schemas/ProbabilityBatchQuestion'
      - $ref: '#/components/schemas/ProbabilityCurveBatchQuestion'
      - $ref: '#/components/schemas/ProbabilityMapBatchQuestion'
      - $ref: '#/components/schemas/ProbabilityDistributionBatchQuestion'
      - $ref: '#/components/schemas/ProbabilityLifetimeBatchQuestion'
      - $ref: '#/components/schemas/ProbabilityArrivalBatchQuestion'
      - $ref: '#/components/schemas/ProbabilityPathsBatchQuestion'
      - $ref: '#/components/schemas/ProbabilitySequenceBatchQuestion'
      - $ref: '#/components/schemas/ProbabilityRecurrenceBatchQuestion'
      - $ref: '#/components/schemas/ProbabilityDistanceBatchQuestion'
      - $ref: '#/components/schemas/ProbabilityReachBatchQuestion'
      - $ref: '#/components/schemas/DialerBatchQuestion'
      - $ref: '#/components/schemas/DialerNumbersBatchQuestion'
      - $ref: '#/components/schemas/DialerSequenceBatchQuestion'
      - $ref: '#/components/schemas/DialerRecurrenceBatchQuestion'
      - $ref: '#/components/schemas/DialerCheckBatchQuestion'
      description: One question of a batch.
    BatchRequest:
      type: object
      description: Many questions.
      required:
      - requests
      properties:
        requests:
          type: array
          items:
            $ref: '#/components/schemas/BatchQuestion'
          maxItems: 1000
    Bound:
      oneOf:
      - type: integer
        format: int64
        minimum: 0
      - type: string
      description: A number, or a decimal string past 2^53.
    CurvePoint:
      type: object
      description: The probability after one number of moves.
      required:
      - k
      - probability
      - log10
      properties:
        k:
          type: integer
          format: int64
          description: The number of moves.
          minimum: 0
        probability:
          type: number
          format: double
          description: From 0 to 1. It is 0 too where it is below the smallest double.
        log10:
          type:
          - number
          - 'null'
          format: double
          description: Its logarithm to base 10. Null if, and only if, the event is impossible.
    DialerBatchOutcome:
      type: object
      description: The answer of `/dialer`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /dialer
        body:
          anyOf:
          - $ref: '#/components/schemas/DialerCount'
          - $ref: '#/components/schemas/Problem'
    DialerBatchQuestion:
      type: object
      description: A question for `/dialer`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /dialer
        params:
          $ref: '#/components/schemas/DialerRequest'
    DialerByChoice:
      type: string
      enum:
      - start
      - end
    DialerCheck:
      type: object
      description: Whether a number can be dialed.
      required:
      - dialable
      - offset
      - reason
      - query
      properties:
        dialable:
          type: boolean
          description: Whether it can be dialed.
        offset:
          type:
          - string
          - 'null'
          description: The `offset` at which `/dialer/numbers` lists it, in decimal. Null if it cannot be dialed.
        reason:
          type:
          - string
          - 'null'
          description: A sentence for people on the first key that breaks a rule. Null if it can be dialed.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    DialerCheckBatchOutcome:
      type: object
      description: The answer of `/dialer/check`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /dialer/check
        body:
          anyOf:
          - $ref: '#/components/schemas/DialerCheck'
          - $ref: '#/components/schemas/Problem'
    DialerCheckBatchQuestion:
      type: object
      description: A question for `/dialer/check`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /dialer/check
        params:
          $ref: '#/components/schemas/DialerCheckRequest'
    DialerCheckRequest:
      type: object
      description: The parameters of `/dialer/check`.
      required:
      - number
      properties:
        number:
          type: string
          description: 'The number to check: 1 to 1000 keys, with nothing between them.'
        start:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        end:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may end with, written as for `start`.
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        stay:
          type: boolean
          description: Let the piece press the same key twice running.
        keypad:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - string
                  - integer
                  - 'null'
          description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        next:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - string
              - integer
          - type: object
            additionalProperties:
              anyOf:
              - type: array
                items:
                  type:
                  - string
                  - integer
              - type:
                - string
                - integer
          description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        at_most:
          type: string
          description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        distinct:
          type: boolean
          description: Press no key twice.
    DialerCount:
      type: object
      description: How many numbers can be dialed.
      required:
      - count
      - modulus
      - method
      - query
      properties:
        count:
          type: integer
          format: int64
          description: The count, modulo `modulus`.
          minimum: 0
        modulus:
          type: integer
          format: int64
          description: The number by which the count is reduced.
          minimum: 0
        exact:
          type: string
          description: The whole count in decimal, if it was asked for.
        keys:
          type: array
          items:
            $ref: '#/components/schemas/DialerKeyCount'
          description: With `by`, the count for each key that `start` or `end` allows, in ASCII order.
        method:
          $ref: '#/components/schemas/DialerMethodChoice'
          description: The algorithm that ran.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    DialerKeyCount:
      type: object
      description: How many numbers start with one key, or end with it.
      required:
      - key
      - count
      properties:
        key:
          type: string
          description: The key.
        count:
          type: integer
          format: int64
          description: The count, modulo `modulus`.
          minimum: 0
        exact:
          type: string
          description: The whole count in decimal, if it was asked for.
    DialerMethodChoice:
      type: string
      enum:
      - auto
      - recursion
      - memo
      - bottom_up
      - recurrence
    DialerNumbers:
      type: object
      description: Some of the numbers that can be dialed.
      required:
      - numbers
      - total
      - next_offset
      - query
      properties:
        numbers:
          type: array
          items:
            type: string
          description: A page in ASCII order, or a sample in the order of its draws.
        total:
          type: string
          description: How many numbers there are in all, in decimal.
        next_offset:
          type:
          - string
          - 'null'
          description: The `offset` of the next page, in decimal. Null after the last page, and for a sample.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    DialerNumbersBatchOutcome:
      type: object
      description: The answer of `/dialer/numbers`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /dialer/numbers
        body:
          anyOf:
          - $ref: '#/components/schemas/DialerNumbers'
          - $ref: '#/components/schemas/Problem'
    DialerNumbersBatchQuestion:
      type: object
      description: A question for `/dialer/numbers`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /dialer/numbers
        params:
          $ref: '#/components/schemas/DialerNumbersRequest'
    DialerNumbersRequest:
      type: object
      description: The parameters of `/dialer/numbers`.
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: How many keys a number has. From 1 to 1000. Also called `length` or `digits`.
          maximum: 1000
          minimum: 1
        hops:
          type:
          - integer
          - string
          format: int64
          description: How many hops a number takes, which is one less than `n`. Send either. From 0 to 999.
          maximum: 999
          minimum: 0
        limit:
          type:
          - integer
          - string
          format: int64
          description: 'The most numbers to list. From 1 to 10000. Default: `100`.'
          maximum: 10000
          minimum: 1
        offset:
          type:
          - string
          - integer
          description: 'How many numbers to pass over. A late page is as quick as the first. Up to 2000 digits. Default: `0`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
        sample:
          type: boolean
          description: Draw `limit` numbers at random, with replacement, instead of a page.
        seed:
          type:
          - integer
          - string
          format: int64
          description: 'With `sample`: the same seed gives the same draws. From 0 to 2^53. Default: `0`.'
          maximum: 9007199254740992
          minimum: 0
        start:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        end:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may end with, written as for `start`.
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        stay:
          type: boolean
          description: Let the piece press the same key twice running.
        keypad:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - string
                  - integer
                  - 'null'
          description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        next:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - string
              - integer
          - type: object
            additionalProperties:
              anyOf:
              - type: array
                items:
                  type:
                  - string
                  - integer
              - type:
                - string
                - integer
          description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        at_most:
          type: string
          description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        distinct:
          type: boolean
          description: Press no key twice.
    DialerRecurrence:
      type: object
      description: The shortest linear recurrence of a(n), the whole count of numbers of length n.
      required:
      - coefficients
      - initial
      - growth
      - generating_function
      - query
      properties:
        coefficients:
          type: array
          items:
            type: string
          description: |-
            The weights of a(n−1), a(n−2) and so on, whose sum is a(n) once `initial` has run out. They are
            in decimal, and the last is not zero.
        initial:
          type: array
          items:
            type: string
          description: a(1), a(2) and so on, as far as the weights do not give them, in decimal.
        growth:
          type: number
          format: double
          description: |-
            The largest modulus among its roots, or 0 if it has none: what each further key multiplies the
            count by, in the long run.
        generating_function:
          $ref: '#/components/schemas/GeneratingFunction'
        query:
          type: string
          description: A canonical query string that asks the same question again.
    DialerRecurrenceBatchOutcome:
      type: object
      description: The answer of `/dialer/recurrence`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /dialer/recurrence
        body:
          anyOf:
          - $ref: '#/components/schemas/DialerRecurrence'
          - $ref: '#/components/schemas/Problem'
    DialerRecurrenceBatchQuestion:
      type: object
      description: A question for `/dialer/recurrence`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /dialer/recurrence
        params:
          $ref: '#/components/schemas/DialerRecurrenceRequest'
    DialerRecurrenceRequest:
      type: object
      description: The parameters of `/dialer/recurrence`.
      properties:
        start:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        end:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may end with, written as for `start`.
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        stay:
          type: boolean
          description: Let the piece press the same key twice running.
        keypad:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - string
                  - integer
                  - 'null'
          description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        next:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - string
              - integer
          - type: object
            additionalProperties:
              anyOf:
              - type: array
                items:
                  type:
                  - string
                  - integer
              - type:
                - string
                - integer
          description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        at_most:
          type: string
          description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        distinct:
          type: boolean
          description: Press no key twice.
    DialerRequest:
      type: object
      description: The parameters of `/dialer`.
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: 'How many keys a number has. From 1 to 10^18. Also called `length` or `digits`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
          minimum: 1
        hops:
          type:
          - integer
          - string
          format: int64
          description: 'How many hops a number takes, which is one less than `n`. Send either. From 0 to 999999999999999999. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
          minimum: 0
        modulus:
          type:
          - integer
          - string
          format: int64
          description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
          maximum: 9007199254740992
          minimum: 1
        exact:
          type: boolean
          description: Also give whole counts, as decimal strings.
        up_to:
          type: boolean
          description: Add up the counts of every length from 1 to `n`.
        by:
          $ref: '#/components/schemas/DialerByChoice'
          description: Also give the count for each key that a number may `start` with, or `end` with.
        method:
          $ref: '#/components/schemas/DialerMethodChoice'
          description: 'Forces an algorithm: `recursion` takes exponential time, `memo` and `bottom_up` linear, and `recurrence` logarithmic. Default: `auto`.'
        start:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        end:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may end with, written as for `start`.
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        stay:
          type: boolean
          description: Let the piece press the same key twice running.
        keypad:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - string
                  - integer
                  - 'null'
          description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        next:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - string
              - integer
          - type: object
            additionalProperties:
              anyOf:
              - type: array
                items:
                  type:
                  - string
                  - integer
              - type:
                - string
                - integer
          description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        at_most:
          type: string
          description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        distinct:
          type: boolean
          description: Press no key twice.
    DialerSequence:
      type: object
      description: How many numbers can be dialed, by length.
      required:
      - counts
      - modulus
      - query
      properties:
        counts:
          type: array
          items:
            type: integer
            format: int64
            minimum: 0
          description: The counts for the lengths from 1 to `n`, modulo `modulus`.
        modulus:
          type: integer
          format: int64
          description: The number by which the counts are reduced.
          minimum: 0
        exact:
          type: array
          items:
            type: string
          description: The whole counts in decimal, if they were asked for.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    DialerSequenceBatchOutcome:
      type: object
      description: The answer of `/dialer/sequence`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /dialer/sequence
        body:
          anyOf:
          - $ref: '#/components/schemas/DialerSequence'
          - $ref: '#/components/schemas/Problem'
    DialerSequenceBatchQuestion:
      type: object
      description: A question for `/dialer/sequence`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /dialer/sequence
        params:
          $ref: '#/components/schemas/DialerSequenceRequest'
    DialerSequenceRequest:
      type: object
      description: The parameters of `/dialer/sequence`.
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: How many keys a number has. From 1 to 100000. Also called `length` or `digits`.
          maximum: 100000
          minimum: 1
        hops:
          type:
          - integer
          - string
          format: int64
          description: How many hops a number takes, which is one less than `n`. Send either. From 0 to 99999.
          maximum: 99999
          minimum: 0
        modulus:
          type:
          - integer
          - string
          format: int64
          description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
          maximum: 9007199254740992
          minimum: 1
        exact:
          type: boolean
          description: Also give whole counts, as decimal strings.
        start:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out. `604` is a choice of three keys, and not a prefix.
        end:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: The keys that a number may end with, written as for `start`.
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`; `rook`, `bishop` or `queen`, which slide over holes too; or `pawn`, which goes one key toward the first row. Up to 8 names join their moves. Default: `knight`.'
        stay:
          type: boolean
          description: Let the piece press the same key twice running.
        keypad:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - string
                  - integer
                  - 'null'
          description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. `_`, `*` and `#` are holes too. End a single row of letters with `/`. Default: `phone`.'
        next:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - string
              - integer
          - type: object
            additionalProperties:
              anyOf:
              - type: array
                items:
                  type:
                  - string
                  - integer
              - type:
                - string
                - integer
          description: 'The hops as a table, in place of `keypad` and `piece`: each key, a colon, and the keys that may follow it. A hop goes one way, and the keys are all that the table names.'
        at_most:
          type: string
          description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        distinct:
          type: boolean
          description: Press no key twice.
    ExactProbability:
      type: object
      description: A probability as a fraction in lowest terms, in decimal.
      required:
      - numerator
      - denominator
      - walks
      properties:
        numerator:
          type: string
          description: The number above the line.
        denominator:
          type: string
          description: The number below the line.
        walks:
          type: string
          description: How many sequences of moves qualify.
    FormatChoice:
      type: string
      enum:
      - json
      - csv
    Fraction:
      type: object
      description: A fraction in lowest terms, in decimal. Zero is 0/1.
      required:
      - numerator
      - denominator
      properties:
        numerator:
          type: string
          description: The number above the line.
        denominator:
          type: string
          description: The number below the line.
    GeneratingFunction:
      type: object
      description: Σ a(n)·xⁿ, in lowest terms. Each list has the coefficients from x⁰ up, in decimal, without trailing zeros.
      required:
      - numerator
      - denominator
      properties:
        numerator:
          type: array
          items:
            type: string
          description: The polynomial above the line.
        denominator:
          type: array
          items:
            type: string
          description: The polynomial below the line, which begins with 1.
    Health:
      type: object
      description: The service is well.
      required:
      - status
      properties:
        status:
          type: string
          description: Always `ok`.
    Index:
      type: object
      description: What the service offers.
      required:
      - name
      - routes
      properties:
        name:
          type: string
          description: Always `knightwalk`.
        routes:
          type: array
          items:
            $ref: '#/components/schemas/IndexEntry'
    IndexEntry:
      type: object
      description: One route.
      required:
      - path
      - summary
      properties:
        path:
          type: string
        summary:
          type: string
        example:
          type: string
          description: A URL to try, for a question.
    Info:
      type: object
      description: This build, and how it is configured.
      required:
      - version
      - simd
      - workers
      - limits
      properties:
        version:
          type: string
          description: The version of knightwalk.
        simd:
          type: string
          description: The instruction set that the solvers use on this machine.
        workers:
          type: integer
          description: Heavy solves that run at once.
          minimum: 0
        limits:
          $ref: '#/components/schemas/InfoLimits'
    InfoLimits:
      type: object
      description: What a request may ask.
      required:
      - deadline_seconds
      - solve_memory_bytes
      - cache_bytes
      - answer_bytes
      - body_bytes
      - url_bytes
      - batch_requests
      - parameters
      properties:
        deadline_seconds:
          type: number
          format: double
          description: The time for one request, waiting included.
        solve_memory_bytes:
          type: integer
          description: The memory for all running solves together.
          minimum: 0
        cache_bytes:
          type: integer
          description: The size of the cache.
          minimum: 0
        answer_bytes:
          type: integer
          description: The size of an answer, or of a batch's answers together.
          minimum: 0
        body_bytes:
          type: integer
          description: The size of a request's body.
          minimum: 0
        url_bytes:
          type: integer
          description: The size of a URL.
          minimum: 0
        batch_requests:
          type: integer
          description: The questions in a batch.
          minimum: 0
        parameters:
          type: array
          items:
            $ref: '#/components/schemas/ParameterRange'
          description: The range of each integer parameter.
    ParameterRange:
      type: object
      description: The values that an integer parameter may take on one route.
      required:
      - path
      - name
      - min
      - max
      properties:
        path:
          type: string
        name:
          type: string
        min:
          type: integer
          format: int64
          minimum: 0
        max:
          $ref: '#/components/schemas/Bound'
    PathChoice:
      type: string
      enum:
      - /probability
      - /probability/curve
      - /probability/map
      - /probability/distribution
      - /probability/lifetime
      - /probability/arrival
      - /probability/paths
      - /probability/sequence
      - /probability/recurrence
      - /probability/distance
      - /probability/reach
      - /dialer
      - /dialer/numbers
      - /dialer/sequence
      - /dialer/recurrence
      - /dialer/check
    PathCount:
      type: object
      description: How many paths there are.
      required:
      - count
      - modulus
      - query
      properties:
        count:
          type: integer
          format: int64
          description: The count, modulo `modulus`.
          minimum: 0
        modulus:
          type: integer
          format: int64
          description: The number by which the count is reduced.
          minimum: 0
        exact:
          type: string
          description: The whole count in decimal, if it was asked for.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    PathRecurrence:
      type: object
      description: The shortest linear recurrence of a(k), the whole count of paths of k moves.
      required:
      - coefficients
      - initial
      - growth
      - generating_function
      - query
      properties:
        coefficients:
          type: array
          items:
            type: string
          description: |-
            The weights of a(k−1), a(k−2) and so on, whose sum is a(k) once `initial` has run out. They are
            in decimal, and the last is not zero.
        initial:
          type: array
          items:
            type: string
          description: a(0), a(1) and so on, as far as the weights do not give them, in decimal.
        growth:
          type: number
          format: double
          description: |-
            The largest modulus among its roots, or 0 if it has none: what each further move multiplies the
            count by, in the long run.
        generating_function:
          $ref: '#/components/schemas/GeneratingFunction'
        query:
          type: string
          description: A canonical query string that asks the same question again.
    PathSequence:
      type: object
      description: How many paths there are, by their number of moves.
      required:
      - counts
      - modulus
      - query
      properties:
        counts:
          type: array
          items:
            type: integer
            format: int64
            minimum: 0
          description: The counts for 0 to `k` moves, modulo `modulus`.
        modulus:
          type: integer
          format: int64
          description: The number by which the counts are reduced.
          minimum: 0
        exact:
          type: array
          items:
            type: string
          description: The whole counts in decimal, if they were asked for.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    Probability:
      type: object
      description: How likely the piece is to survive.
      required:
      - probability
      - log10
      - method
      - query
      properties:
        probability:
          type: number
          format: double
          description: From 0 to 1. It is 0 too where it is below the smallest double.
        log10:
          type:
          - number
          - 'null'
          format: double
          description: Its logarithm to base 10, which never underflows. Null if, and only if, the event is impossible.
        exact:
          $ref: '#/components/schemas/ExactProbability'
          description: The exact answer, if it was asked for.
        method:
          $ref: '#/components/schemas/ProbabilityMethodChoice'
          description: The algorithm that ran.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    ProbabilityArrival:
      type: object
      description: How many legal moves the piece makes until it first stands on the target.
      required:
      - expected_moves
      - query
      properties:
        expected_moves:
          type:
          - number
          - 'null'
          format: double
          description: Their expected number. Null if it never gets there.
        exact:
          oneOf:
          - $ref: '#/components/schemas/Fraction'
            description: The same exactly, if it was asked for.
          - type: 'null'
        query:
          type: string
          description: A canonical query string that asks the same question again.
    ProbabilityArrivalBatchOutcome:
      type: object
      description: The answer of `/probability/arrival`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/arrival
        body:
          anyOf:
          - $ref: '#/components/schemas/ProbabilityArrival'
          - $ref: '#/components/schemas/Problem'
    ProbabilityArrivalBatchQuestion:
      type: object
      description: A question for `/probability/arrival`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/arrival
        params:
          $ref: '#/components/schemas/ProbabilityArrivalRequest'
    ProbabilityArrivalRequest:
      type: object
      description: The parameters of `/probability/arrival`.
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        target:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: The square to reach, written as for `start`. The start, if left out.
        exact:
          type: boolean
          description: Also give the answer as a fraction in lowest terms.
    ProbabilityBatchOutcome:
      type: object
      description: The answer of `/probability`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability
        body:
          anyOf:
          - $ref: '#/components/schemas/Probability'
          - $ref: '#/components/schemas/Problem'
    ProbabilityBatchQuestion:
      type: object
      description: A question for `/probability`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability
        params:
          $ref: '#/components/schemas/ProbabilityRequest'
    ProbabilityCurve:
      type: object
      description: The probability against the number of moves.
      required:
      - points
      - query
      properties:
        points:
          type: array
          items:
            $ref: '#/components/schemas/CurvePoint'
          description: In ascending order of `k`.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    ProbabilityCurveBatchOutcome:
      type: object
      description: The answer of `/probability/curve`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/curve
        body:
          anyOf:
          - $ref: '#/components/schemas/ProbabilityCurve'
          - $ref: '#/components/schemas/Problem'
    ProbabilityCurveBatchQuestion:
      type: object
      description: A question for `/probability/curve`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/curve
        params:
          $ref: '#/components/schemas/ProbabilityCurveRequest'
    ProbabilityCurveRequest:
      type: object
      description: The parameters of `/probability/curve`.
      required:
      - k
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        k:
          type:
          - integer
          - string
          format: int64
          description: How many moves the piece makes. From 0 to 10^15. Also called `moves` or `steps`.
          maximum: 1000000000000000
          minimum: 0
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        target:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: The square on which the piece must end, written as for `start`, or the word `start`.
        legal:
          type: boolean
          description: Draw each move only from those that stay on the board. A piece that has none stays where it is.
        k_min:
          type:
          - integer
          - string
          format: int64
          description: 'The moves at the first point, from 0 to `k`. It leaves out early points at which a far target is too unlikely to be found within the limits. From 0 to 10^15. Default: `0`.'
          maximum: 1000000000000000
          minimum: 0
        points:
          type:
          - integer
          - string
          format: int64
          description: 'How many points to spread from `k_min` to `k` moves. There are fewer if there is no room for so many. From 2 to 10001. Default: `101`.'
          maximum: 10001
          minimum: 2
        spacing:
          $ref: '#/components/schemas/ProbabilityCurveSpacingChoice'
          description: 'How to spread the points: `linear` takes equal steps, and `log` takes equal ratios, from 1 at the least. Default: `linear`.'
    ProbabilityCurveSpacingChoice:
      type: string
      enum:
      - linear
      - log
    ProbabilityDistance:
      type: object
      description: The shortest way from the start to the target.
      required:
      - moves
      - query
      properties:
        moves:
          type:
          - integer
          - 'null'
          format: int64
          description: The fewest moves. Null if there is no way.
          minimum: 0
        paths:
          type: string
          description: How many paths are that short, in decimal, if they were asked for.
        first_path:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              format: int64
          description: |-
            The squares of one of them as `[row, column]`, both ends included. Each move goes to the least row,
            and then the least column, that is still on a shortest path. Null if there is no way.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    ProbabilityDistanceBatchOutcome:
      type: object
      description: The answer of `/probability/distance`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/distance
        body:
          anyOf:
          - $ref: '#/components/schemas/ProbabilityDistance'
          - $ref: '#/components/schemas/Problem'
    ProbabilityDistanceBatchQuestion:
      type: object
      description: A question for `/probability/distance`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/distance
        params:
          $ref: '#/components/schemas/ProbabilityDistanceRequest'
    ProbabilityDistanceRequest:
      type: object
      description: The parameters of `/probability/distance`.
      required:
      - target
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        target:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: The square to reach, written as for `start`.
        paths:
          type: boolean
          description: Also count the shortest paths, and give the first of them.
    ProbabilityDistribution:
      type: object
      description: How likely the piece is to end on each square.
      required:
      - grid
      - probability
      - log10
      - query
      properties:
        grid:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
          description: The rows, from the top.
        probability:
          type: number
          format: double
          description: The probability of ending on any square, with or without `normalize`.
        log10:
          type:
          - number
          - 'null'
          format: double
          description: Its logarithm to base 10. Null if, and only if, the piece cannot survive.
        walks:
          type: array
          items:
            type: array
            items:
              type: string
          description: With `exact`, the rows of how many sequences of moves end on each square, in decimal.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    ProbabilityDistributionBatchOutcome:
      type: object
      description: The answer of `/probability/distribution`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/distribution
        body:
          anyOf:
          - $ref: '#/components/schemas/ProbabilityDistribution'
          - $ref: '#/components/schemas/Problem'
    ProbabilityDistributionBatchQuestion:
      type: object
      description: A question for `/probability/distribution`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/distribution
        params:
          $ref: '#/components/schemas/ProbabilityDistributionRequest'
    ProbabilityDistributionRequest:
      type: object
      description: The parameters of `/probability/distribution`.
      required:
      - k
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        k:
          type:
          - integer
          - string
          format: int64
          description: 'How many moves the piece makes. From 0 to 10^18. Also called `moves` or `steps`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
          minimum: 0
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        legal:
          type: boolean
          description: Draw each move only from those that stay on the board. A piece that has none stays where it is.
        normalize:
          type: boolean
          description: Divide a map by its largest cell, or a distribution by its total, so that its shape outlives underflow.
        exact:
          type: boolean
          description: 'Also give `walks`: for each square, how many sequences of moves qualify, as a decimal string.'
    ProbabilityLifetime:
      type: object
      description: How many moves the piece makes until it falls off, counting that move.
      required:
      - expected_moves
      - variance
      - decay_rate
      - log10_decay_rate
      - query
      properties:
        expected_moves:
          type: number
          format: double
          description: Their expected number.
        variance:
          type: number
          format: double
          description: The variance of their number.
        decay_rate:
          type: number
          format: double
          description: The factor by which each move multiplies the probability of survival, in the long run.
        log10_decay_rate:
          type:
          - number
          - 'null'
          format: double
          description: Its logarithm to base 10, which keeps its digits where the rate rounds to 1. Null where the rate is 0.
        percentile_moves:
          type: number
          format: double
          description: |-
            The least number of moves by which `percentile` per cent of the walks have fallen off, if that was
            asked for. It is a whole number: exact below 10^6, and beyond that within 1, or a relative 1e-7.
        exact:
          $ref: '#/components/schemas/Fraction'
          description: The expected number exactly, if it was asked for.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    ProbabilityLifetimeBatchOutcome:
      type: object
      description: The answer of `/probability/lifetime`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/lifetime
        body:
          anyOf:
          - $ref: '#/components/schemas/ProbabilityLifetime'
          - $ref: '#/components/schemas/Problem'
    ProbabilityLifetimeBatchQuestion:
      type: object
      description: A question for `/probability/lifetime`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/lifetime
        params:
          $ref: '#/components/schemas/ProbabilityLifetimeRequest'
    ProbabilityLifetimeRequest:
      type: object
      description: The parameters of `/probability/lifetime`.
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        exact:
          type: boolean
          description: Also give the answer as a fraction in lowest terms.
        percentile:
          type:
          - integer
          - string
          format: int64
          description: Adds the number of moves by which the piece has fallen off in this percentage of its walks. From 1 to 99.
          maximum: 99
          minimum: 1
    ProbabilityMap:
      type: object
      description: How likely the piece is to survive from each square.
      required:
      - grid
      - query
      properties:
        grid:
          type: array
          items:
            type: array
            items:
              type: number
              format: double
          description: The rows, from the top.
        walks:
          type: array
          items:
            type: array
            items:
              type: string
          description: With `exact`, the rows of how many sequences of moves stay on the board, in decimal.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    ProbabilityMapBatchOutcome:
      type: object
      description: The answer of `/probability/map`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/map
        body:
          anyOf:
          - $ref: '#/components/schemas/ProbabilityMap'
          - $ref: '#/components/schemas/Problem'
    ProbabilityMapBatchQuestion:
      type: object
      description: A question for `/probability/map`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/map
        params:
          $ref: '#/components/schemas/ProbabilityMapRequest'
    ProbabilityMapRequest:
      type: object
      description: The parameters of `/probability/map`.
      required:
      - k
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        k:
          type:
          - integer
          - string
          format: int64
          description: 'How many moves the piece makes. From 0 to 10^18. Also called `moves` or `steps`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
          minimum: 0
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        normalize:
          type: boolean
          description: Divide a map by its largest cell, or a distribution by its total, so that its shape outlives underflow.
        exact:
          type: boolean
          description: 'Also give `walks`: for each square, how many sequences of moves qualify, as a decimal string.'
    ProbabilityMethodChoice:
      type: string
      enum:
      - auto
      - forward
      - backward
      - backward_last
      - matrix_power
      - stencil
      - lanczos
      - spectral
      - recurrence
    ProbabilityPathsBatchOutcome:
      type: object
      description: The answer of `/probability/paths`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/paths
        body:
          anyOf:
          - $ref: '#/components/schemas/PathCount'
          - $ref: '#/components/schemas/Problem'
    ProbabilityPathsBatchQuestion:
      type: object
      description: A question for `/probability/paths`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/paths
        params:
          $ref: '#/components/schemas/ProbabilityPathsRequest'
    ProbabilityPathsRequest:
      type: object
      description: The parameters of `/probability/paths`.
      required:
      - k
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        k:
          type:
          - integer
          - string
          format: int64
          description: 'How many moves the piece makes. From 0 to 10^18. Also called `moves` or `steps`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
          minimum: 0
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        target:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: The square on which the piece must end, written as for `start`, or the word `start`.
        exit:
          type: boolean
          description: Count instead the paths whose last move is the first to leave the board. It conflicts with `target`.
        up_to:
          type: boolean
          description: Add up every number of moves from 0 to `k`.
        modulus:
          type:
          - integer
          - string
          format: int64
          description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
          maximum: 9007199254740992
          minimum: 1
        exact:
          type: boolean
          description: Also give whole counts, as decimal strings.
    ProbabilityReach:
      type: object
      description: How far each square is from the start.
      required:
      - grid
      - squares
      - query
      properties:
        grid:
          type: array
          items:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int32
              minimum: 0
          description: The rows of the fewest moves to each square, from the top. Null where there is no way.
        squares:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
          description: How many squares lie 0, 1, 2… moves away, up to the farthest.
        query:
          type: string
          description: A canonical query string that asks the same question again.
    ProbabilityReachBatchOutcome:
      type: object
      description: The answer of `/probability/reach`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/reach
        body:
          anyOf:
          - $ref: '#/components/schemas/ProbabilityReach'
          - $ref: '#/components/schemas/Problem'
    ProbabilityReachBatchQuestion:
      type: object
      description: A question for `/probability/reach`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/reach
        params:
          $ref: '#/components/schemas/ProbabilityReachRequest'
    ProbabilityReachRequest:
      type: object
      description: The parameters of `/probability/reach`.
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
    ProbabilityRecurrenceBatchOutcome:
      type: object
      description: The answer of `/probability/recurrence`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/recurrence
        body:
          anyOf:
          - $ref: '#/components/schemas/PathRecurrence'
          - $ref: '#/components/schemas/Problem'
    ProbabilityRecurrenceBatchQuestion:
      type: object
      description: A question for `/probability/recurrence`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/recurrence
        params:
          $ref: '#/components/schemas/ProbabilityRecurrenceRequest'
    ProbabilityRecurrenceRequest:
      type: object
      description: The parameters of `/probability/recurrence`.
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        target:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: The square on which the piece must end, written as for `start`, or the word `start`.
        exit:
          type: boolean
          description: Count instead the paths whose last move is the first to leave the board. It conflicts with `target`.
        up_to:
          type: boolean
          description: Add up every number of moves from 0 to `k`.
    ProbabilityRequest:
      type: object
      description: The parameters of `/probability`.
      required:
      - k
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        k:
          type:
          - integer
          - string
          format: int64
          description: 'How many moves the piece makes. From 0 to 10^18. Also called `moves` or `steps`. Past 2^53, send a string: JavaScript rounds the number 123456789012345677 to 123456789012345680, which asks another question.'
          minimum: 0
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        target:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: The square on which the piece must end, written as for `start`, or the word `start`.
        legal:
          type: boolean
          description: Draw each move only from those that stay on the board. A piece that has none stays where it is.
        exact:
          type: boolean
          description: Also give the answer as a fraction in lowest terms.
        method:
          $ref: '#/components/schemas/ProbabilityMethodChoice'
          description: 'Forces an algorithm. `forward`, `backward`, `backward_last` and `matrix_power` are the classic ones, `stencil` is the tuned sweep, `lanczos` is for a large `k`, `spectral` is for a large board too, and `recurrence` counts in whole numbers. Default: `auto`.'
    ProbabilitySequenceBatchOutcome:
      type: object
      description: The answer of `/probability/sequence`, or its problem.
      required:
      - status
      - body
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
          enum:
          - /probability/sequence
        body:
          anyOf:
          - $ref: '#/components/schemas/PathSequence'
          - $ref: '#/components/schemas/Problem'
    ProbabilitySequenceBatchQuestion:
      type: object
      description: A question for `/probability/sequence`.
      required:
      - path
      properties:
        id:
          type:
          - string
          - integer
          description: A label that comes back with the outcome. An integer is at most 2^53.
          maxLength: 128
        path:
          type: string
          enum:
          - /probability/sequence
        params:
          $ref: '#/components/schemas/ProbabilitySequenceRequest'
    ProbabilitySequenceRequest:
      type: object
      description: The parameters of `/probability/sequence`.
      required:
      - k
      properties:
        n:
          type:
          - integer
          - string
          format: int64
          description: The side of a square board. Send it, or `height` and `width`. `inf` is the endless board. There `start` and `target` have a row and a column from -10^8 to 10^8, and the start is 0:0 unless it is given. From 1 to 10^9. Also called `size`.
          maximum: 1000000000
          minimum: 1
        height:
          type:
          - integer
          - string
          format: int64
          description: The rows of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        width:
          type:
          - integer
          - string
          format: int64
          description: The columns of a rectangular board. From 1 to 10^9.
          maximum: 1000000000
          minimum: 1
        k:
          type:
          - integer
          - string
          format: int64
          description: How many moves the piece makes. From 0 to 100000. Also called `moves` or `steps`.
          maximum: 100000
          minimum: 0
        row:
          type:
          - integer
          - string
          format: int64
          description: The start's row, from 0 at the top. Send it with `column`, or send `start`. From 0 to 999999999. Also called `r`.
          maximum: 999999999
          minimum: 0
        column:
          type:
          - integer
          - string
          format: int64
          description: The start's column, from 0 at the left. From 0 to 999999999. Also called `c` or `col`.
          maximum: 999999999
          minimum: 0
        start:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: 'The start as one square: `row:column`, `row,column`, `center`, a corner such as `top_left` or `bottom_right`, or as in chess, where `a1` is the bottom left.'
        piece:
          anyOf:
          - type: array
            items:
              type:
              - string
              - integer
          - type:
            - string
            - integer
          description: 'What moves: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, or a leaper `a:b` with each from 0 to 100. Where no move may leave the board, also `rook`, `bishop` or `queen`. Up to 8 names join their moves. Default: `knight`.'
        blocked:
          anyOf:
          - type:
            - string
          - type: array
            items:
              anyOf:
              - type:
                - string
              - type: array
                items:
                  type:
                  - integer
                maxItems: 2
                minItems: 2
          description: Up to 10,000 squares that are taken off the board, such as `b3,c4` or `1:2,3:4`. A leap onto one leaves the board. Leaps pass over them, and slides stop before them.
        stay:
          type: boolean
          description: Make staying put one more move, as likely as each of the others.
        target:
          anyOf:
          - type:
            - string
          - type: array
            items:
              type:
              - integer
            maxItems: 2
            minItems: 2
          description: The square on which the piece must end, written as for `start`, or the word `start`.
        exit:
          type: boolean
          description: Count instead the paths whose last move is the first to leave the board. It conflicts with `target`.
        up_to:
          type: boolean
          description: Add up every number of moves from 0 to `k`.
        modulus:
          type:
          - integer
          - string
          format: int64
          description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
          maximum: 9007199254740992
          minimum: 1
        exact:
          type: boolean
          description: Also give whole counts, as decimal strings.
    Problem:
      type: object
      description: Why a request got no answer.
      required:
      - type
      - title
      - status
      - detail
      - code
      properties:
        type:
          type: string
          description: A stable URI for the code.
        title:
          type: string
          description: The code in words.
        status:
          type: integer
          format: int32
          description: The HTTP status.
          maximum: 599
          minimum: 400
        detail:
          type: string
          description: What was wrong, the limit, and what to send instead.
        code:
          type: string
          description: The kind of problem, for programs to match on.
          enum:
          - missing_parameter
          - unknown_parameter
          - invalid_parameter
          - conflicting_parameters
          - invalid_body
          - not_found
          - method_not_allowed
          - request_timeout
          - too_large
          - unsupported_encoding
          - unsupported
          - too_costly
          - overloaded
          - deadline_exceeded
          - draining
          - internal
        field:
          type: string
          description: The parameter at fault, by its full name, if there is just one.
        would_fit:
          type: string
          description: On a 422, a whole query string for the same route, which asks a like question that would be answered.
    UnroutedBatchOutcome:
      type: object
      description: The problem of a question whose `path` is missing, or is no route.
      required:
      - status
      - body
      properties:
        id:
          type:
          - string
          - integer
          description: The question's `id`, if it had one. An integer is at most 2^53.
          maxLength: 128
        status:
          type: integer
          description: Its HTTP status.
        path:
          type: string
        body:
          $ref: '#/components/schemas/Problem'
  responses:
    BadRequest:
      description: |-
        - `missing_parameter`: A parameter is missing.
        - `unknown_parameter`: A parameter is unknown.
        - `invalid_parameter`: A parameter is invalid.
        - `conflicting_parameters`: Parameters conflict.
        - `invalid_body`: The body cannot be read.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: missing_parameter
            detail: '`n` is missing. Send an integer from 1 to 1000.'
            field: n
            status: 400
            title: A parameter is missing
            type: urn:knightwalk:problem:missing_parameter
    BodyTooLarge:
      description: '- `too_large`: The request is too large.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: too_large
            detail: The body is over 1 MiB.
            status: 413
            title: The request is too large
            type: urn:knightwalk:problem:too_large
    CompressedBody:
      description: '- `unsupported_encoding`: The body is compressed.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: unsupported_encoding
            detail: The body is compressed.
            status: 415
            title: The body is compressed
            type: urn:knightwalk:problem:unsupported_encoding
    Internal:
      description: '- `internal`: The service has a bug.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: internal
            detail: This is a bug in the service. Its log has the cause, under the request's id.
            status: 500
            title: The service has a bug
            type: urn:knightwalk:problem:internal
    NoSuchRoute:
      description: '- `not_found`: There is no such route.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: not_found
            detail: '`/nope` is no route here. `GET /` lists the routes.'
            status: 404
            title: There is no such route
            type: urn:knightwalk:problem:not_found
    Overloaded:
      description: '- `overloaded`: The service is too busy.'
      headers:
        Retry-After:
          schema:
            type: integer
          description: Seconds to wait.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: overloaded
            detail: The queue of solves is full. Try again shortly.
            status: 429
            title: The service is too busy
            type: urn:knightwalk:problem:overloaded
    RequestTimeout:
      description: '- `request_timeout`: The body came too slowly.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: request_timeout
            detail: The body did not arrive in time.
            status: 408
            title: The body came too slowly
            type: urn:knightwalk:problem:request_timeout
    Unanswerable:
      description: |-
        - `unsupported`: This method or route cannot answer that.
        - `too_costly`: The question is too costly.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: too_costly
            detail: This could take 42.0 seconds, and the deadline is 10s.
            status: 422
            title: The question is too costly
            type: urn:knightwalk:problem:too_costly
    Unavailable:
      description: |-
        - `deadline_exceeded`: The deadline passed.
        - `draining`: The service is shutting down.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: deadline_exceeded
            detail: The deadline of 10s passed, waiting included, and the work was stopped. Try again later, or ask for less at once.
            status: 503
            title: The deadline passed
            type: urn:knightwalk:problem:deadline_exceeded
    UrlTooLong:
      description: '- `too_large`: The request is too large.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: too_large
            detail: The URL has 20000 bytes, and the limit is 16384.
            status: 414
            title: The request is too large
            type: urn:knightwalk:problem:too_large
tags:
- name: probability
  description: A piece that moves at random on a board
- name: dialer
  description: A piece that hops on a keypad
- name: service
  description: Batches, health, limits and metrics
