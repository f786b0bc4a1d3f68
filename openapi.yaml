openapi: 3.1.0
info:
  title: knightwalk
  description: |-
    How likely a chess knight is to stay on a board, and how many numbers it can dial on a keypad.

    Every question takes `GET` with a query string, or `POST` with the same names as a JSON object or a form. Names and values ignore case and surrounding space. An integer may also be a string such as `1,000`, `1e18` or `10^9+7`, and is read exactly. An unknown name is refused.

    Every answer has `query`, which asks the same question again. Integers that can pass 2^53 are decimal strings. Every error is an RFC 9457 problem with a stable `code`.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.1.0
servers:
- url: /
paths:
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
        description: How many keys a number has. From 1 to 10^18.
        required: false
        schema:
          type: integer
          format: int64
          minimum: 1
        example: 52
      - name: hops
        in: query
        description: How many hops a number takes, which is one less than `n`. Send either. From 0 to 999999999999999999.
        required: false
        schema:
          type: integer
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
        example: true
      - name: start
        in: query
        description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out.
        required: false
        schema:
          type: array
          items:
            type: string
        explode: false
      - name: end
        in: query
        description: The keys that a number may end with, written as for `start`.
        required: false
        schema:
          type: array
          items:
            type: string
        explode: false
      - name: piece
        in: query
        description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`, or `rook`, `bishop` or `queen`, which slide over holes too. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type: string
        explode: false
      - name: stay
        in: query
        description: Let the piece press the same key twice running.
        required: false
        schema:
          type: boolean
      - name: keypad
        in: query
        description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. End a single row of letters with `/`. Default: `phone`.'
        required: false
        schema:
          type: string
      - name: at_most
        in: query
        description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        required: false
        schema:
          type: string
      - name: method
        in: query
        description: 'Forces an algorithm: `recursion` takes exponential time, `memo` and `bottom_up` linear, and `recurrence` logarithmic. Default: `auto`.'
        required: false
        schema:
          $ref: '#/components/schemas/DialerMethodChoice'
      responses:
        '200':
          description: The answer.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, the tag to send as `If-None-Match`.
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
                exact: '18734628882832424960'
                method: recurrence
                modulus: 1000000007
                query: n=52&exact=true
        '304':
          description: The answer has the tag in `If-None-Match`.
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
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
              exact: true
              n: 52
        required: true
      responses:
        '200':
          description: The answer.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, the tag to send as `If-None-Match`.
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
                exact: '18734628882832424960'
                method: recurrence
                modulus: 1000000007
                query: n=52&exact=true
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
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
        description: How many keys a number has. From 1 to 1000.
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
        description: 'How many numbers to pass over. A late page is as quick as the first. Up to 2000 digits. Default: `0`.'
        required: false
        schema:
          type: string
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
        description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out.
        required: false
        schema:
          type: array
          items:
            type: string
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
            type: string
        explode: false
      - name: piece
        in: query
        description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`, or `rook`, `bishop` or `queen`, which slide over holes too. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type: string
        explode: false
      - name: stay
        in: query
        description: Let the piece press the same key twice running.
        required: false
        schema:
          type: boolean
      - name: keypad
        in: query
        description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. End a single row of letters with `/`. Default: `phone`.'
        required: false
        schema:
          type: string
      - name: at_most
        in: query
        description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, the tag to send as `If-None-Match`.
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
        '304':
          description: The answer has the tag in `If-None-Match`.
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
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
          description: The answer.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, the tag to send as `If-None-Match`.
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
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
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
        description: How many keys a number has. From 1 to 100000.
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
        description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out.
        required: false
        schema:
          type: array
          items:
            type: string
        explode: false
      - name: end
        in: query
        description: The keys that a number may end with, written as for `start`.
        required: false
        schema:
          type: array
          items:
            type: string
        explode: false
      - name: piece
        in: query
        description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`, or `rook`, `bishop` or `queen`, which slide over holes too. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type: string
        explode: false
      - name: stay
        in: query
        description: Let the piece press the same key twice running.
        required: false
        schema:
          type: boolean
      - name: keypad
        in: query
        description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. End a single row of letters with `/`. Default: `phone`.'
        required: false
        schema:
          type: string
      - name: at_most
        in: query
        description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, the tag to send as `If-None-Match`.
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
        '304':
          description: The answer has the tag in `If-None-Match`.
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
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
          description: The answer.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, the tag to send as `If-None-Match`.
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
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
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
        description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out.
        required: false
        schema:
          type: array
          items:
            type: string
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
            type: string
        explode: false
      - name: piece
        in: query
        description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`, or `rook`, `bishop` or `queen`, which slide over holes too. Up to 8 names join their moves. Default: `knight`.'
        required: false
        schema:
          type: array
          items:
            type: string
        explode: false
      - name: stay
        in: query
        description: Let the piece press the same key twice running.
        required: false
        schema:
          type: boolean
      - name: keypad
        in: query
        description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. End a single row of letters with `/`. Default: `phone`.'
        required: false
        schema:
          type: string
      - name: at_most
        in: query
        description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, the tag to send as `If-None-Match`.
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
                growth: 2.2882456112707366
                initial:
                - '1'
                - '3'
                - '6'
                - '16'
                query: start=6
        '304':
          description: The answer has the tag in `If-None-Match`.
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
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
          description: The answer.
          headers:
            ETag:
              schema:
                type: string
              description: On a `GET`, the tag to send as `If-None-Match`.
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
                growth: 2.2882456112707366
                initial:
                - '1'
                - '3'
                - '6'
                - '16'
                query: start=6
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '422':
          $ref: '#/components/responses/Unanswerable'
        '429':
          $ref: '#/components/responses/Overloaded'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
  /batch:
    post:
      tags:
      - service
      summary: Ask many questions in one request
      description: Answers come in the order of asking. An item that is refused fails alone, with its problem as its body. The batch shares one deadline, and one limit of 16 MiB on its answers.
      operationId: batch
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            example:
              requests:
              - params:
                  exact: true
                  n: 52
                path: /dialer
        required: true
      responses:
        '200':
          description: Success.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
        '400':
          $ref: '#/components/responses/BadRequest'
        '408':
          $ref: '#/components/responses/RequestTimeout'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '414':
          $ref: '#/components/responses/UrlTooLong'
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
      type: object
      description: An outcome for each question, in the same order.
      required:
      - responses
      properties:
        responses:
          type: array
          items:
            $ref: '#/components/schemas/BatchOutcome'
    BatchOutcome:
      type: object
      description: What one question would have got alone.
      required:
      - status
      - body
      properties:
        status:
          type: integer
          format: int32
          description: Its HTTP status.
          minimum: 0
        body:
          type: object
          description: Its answer, or its problem.
          additionalProperties: {}
          propertyNames:
            type: string
    BatchQuestion:
      type: object
      description: One question of a batch.
      required:
      - path
      properties:
        path:
          type: string
          description: The route of a question, such as `/dialer`.
        params:
          type: object
          description: The parameters, as that route takes them in a JSON body.
          additionalProperties: {}
          propertyNames:
            type: string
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
        method:
          type: string
          description: The algorithm that ran.
        query:
          type: string
          description: A canonical query string that asks the same question again.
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
    DialerNumbersRequest:
      type: object
      description: The parameters of `/dialer/numbers`.
      properties:
        n:
          type: integer
          format: int64
          description: How many keys a number has. From 1 to 1000.
          maximum: 1000
          minimum: 1
        hops:
          type: integer
          format: int64
          description: How many hops a number takes, which is one less than `n`. Send either. From 0 to 999.
          maximum: 999
          minimum: 0
        limit:
          type: integer
          format: int64
          description: 'The most numbers to list. From 1 to 10000. Default: `100`.'
          maximum: 10000
          minimum: 1
        offset:
          type: string
          description: 'How many numbers to pass over. A late page is as quick as the first. Up to 2000 digits. Default: `0`.'
        sample:
          type: boolean
          description: Draw `limit` numbers at random, with replacement, instead of a page.
        seed:
          type: integer
          format: int64
          description: 'With `sample`: the same seed gives the same draws. From 0 to 2^53. Default: `0`.'
          maximum: 9007199254740992
          minimum: 0
        start:
          type: array
          items:
            type: string
          description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out.
        end:
          type: array
          items:
            type: string
          description: The keys that a number may end with, written as for `start`.
        piece:
          type: array
          items:
            type: string
          description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`, or `rook`, `bishop` or `queen`, which slide over holes too. Up to 8 names join their moves. Default: `knight`.'
        stay:
          type: boolean
          description: Let the piece press the same key twice running.
        keypad:
          type: string
          description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. End a single row of letters with `/`. Default: `phone`.'
        at_most:
          type: string
          description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
    DialerRecurrence:
      type: object
      description: The shortest linear recurrence of a(n), the whole count of numbers of length n.
      required:
      - coefficients
      - initial
      - growth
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
        query:
          type: string
          description: A canonical query string that asks the same question again.
    DialerRecurrenceRequest:
      type: object
      description: The parameters of `/dialer/recurrence`.
      properties:
        start:
          type: array
          items:
            type: string
          description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out.
        end:
          type: array
          items:
            type: string
          description: The keys that a number may end with, written as for `start`.
        piece:
          type: array
          items:
            type: string
          description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`, or `rook`, `bishop` or `queen`, which slide over holes too. Up to 8 names join their moves. Default: `knight`.'
        stay:
          type: boolean
          description: Let the piece press the same key twice running.
        keypad:
          type: string
          description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. End a single row of letters with `/`. Default: `phone`.'
        at_most:
          type: string
          description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
    DialerRequest:
      type: object
      description: The parameters of `/dialer`.
      properties:
        n:
          type: integer
          format: int64
          description: How many keys a number has. From 1 to 10^18.
          minimum: 1
        hops:
          type: integer
          format: int64
          description: How many hops a number takes, which is one less than `n`. Send either. From 0 to 999999999999999999.
          minimum: 0
        modulus:
          type: integer
          format: int64
          description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
          maximum: 9007199254740992
          minimum: 1
        exact:
          type: boolean
          description: Also give whole counts, as decimal strings.
        start:
          type: array
          items:
            type: string
          description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out.
        end:
          type: array
          items:
            type: string
          description: The keys that a number may end with, written as for `start`.
        piece:
          type: array
          items:
            type: string
          description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`, or `rook`, `bishop` or `queen`, which slide over holes too. Up to 8 names join their moves. Default: `knight`.'
        stay:
          type: boolean
          description: Let the piece press the same key twice running.
        keypad:
          type: string
          description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. End a single row of letters with `/`. Default: `phone`.'
        at_most:
          type: string
          description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
        method:
          $ref: '#/components/schemas/DialerMethodChoice'
          description: 'Forces an algorithm: `recursion` takes exponential time, `memo` and `bottom_up` linear, and `recurrence` logarithmic. Default: `auto`.'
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
    DialerSequenceRequest:
      type: object
      description: The parameters of `/dialer/sequence`.
      properties:
        n:
          type: integer
          format: int64
          description: How many keys a number has. From 1 to 100000.
          maximum: 100000
          minimum: 1
        hops:
          type: integer
          format: int64
          description: How many hops a number takes, which is one less than `n`. Send either. From 0 to 99999.
          maximum: 99999
          minimum: 0
        modulus:
          type: integer
          format: int64
          description: 'Counts are given modulo this number, which need not be prime. From 1 to 2^53. Default: `1000000007`. Also called `mod`.'
          maximum: 9007199254740992
          minimum: 1
        exact:
          type: boolean
          description: Also give whole counts, as decimal strings.
        start:
          type: array
          items:
            type: string
          description: The keys that a number may begin with, such as `6`, `2,4,6`, `246` or `2-9`. All, if left out.
        end:
          type: array
          items:
            type: string
          description: The keys that a number may end with, written as for `start`.
        piece:
          type: array
          items:
            type: string
          description: 'What hops: `knight`, `king`, `wazir`, `ferz`, `camel`, `zebra`, `giraffe`, a leaper `a:b`, or `rook`, `bishop` or `queen`, which slide over holes too. Up to 8 names join their moves. Default: `knight`.'
        stay:
          type: boolean
          description: Let the piece press the same key twice running.
        keypad:
          type: string
          description: '`phone`, `calculator`, or up to 16 rows of up to 16 distinct digits and letters, joined by `/`, with `.` for a hole: the phone is `123/456/789/.0.`. End a single row of letters with `/`. Default: `phone`.'
        at_most:
          type: string
          description: 'A limit, from 0 to 10, on the presses of some keys together: `2:456` allows two presses in all of 4, 5 and 6.'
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
          - unsupported
          - too_costly
          - overloaded
          - deadline_exceeded
          - draining
          - internal
        field:
          type: string
          description: The parameter at fault, by its full name, if there is just one.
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
    RequestTimeout:
      description: '- `request_timeout`: The body came too slowly.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unanswerable:
      description: |-
        - `unsupported`: This method or route cannot answer that.
        - `too_costly`: The question is too costly.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unavailable:
      description: |-
        - `deadline_exceeded`: The deadline passed.
        - `draining`: The service is shutting down.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    UrlTooLong:
      description: '- `too_large`: The request is too large.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
tags:
- name: probability
  description: A piece that moves at random on a board
- name: dialer
  description: A piece that hops on a keypad
- name: service
  description: Batches, health, limits and metrics
