# What users say, by template and split. A list is an earlier turn and the last one.
status:
  train:
    - "What are the status and the total of order {order_id}?"
    - "Can you check on order {order_id}? I need its status and its total."
  test:
    - "Where does order {order_id} stand, and how much is it for?"
    - "Order {order_id}: status and total, please."
loyalty:
  train:
    - "What loyalty tier is {email} in, and how many points do they have?"
    - "Look up the points and the tier of the customer {email}."
  test:
    - "My email is {email}. What is my tier, and what is my points balance?"
    - "How many loyalty points has {email} collected, and at which tier?"
payment:
  train:
    - "How much was paid for order {order_id}, and what is the payment id?"
    - "I need the payment id and the amount paid on order {order_id}."
  test:
    - "My bank is asking about order {order_id}. What was I charged, and under which payment id?"
    - "Find the amount paid for order {order_id}, with its payment id."
tracking:
  train:
    - "What are the carrier and the tracking code of order {order_id}?"
    - "Give me the tracking code for order {order_id}, and tell me the carrier."
  test:
    - "Which carrier has order {order_id}, and what tracking code do I use?"
    - "I'd like to follow order {order_id}. Carrier and tracking code?"
delivery:
  train:
    - "On what date will order {order_id} be delivered?"
    - "What is the expected delivery date of order {order_id}?"
  test:
    - "I need to be home for order {order_id}. On which date does it arrive?"
    - "When should the parcel for order {order_id} get here? Give me the date."
buyer:
  train:
    - "What is the total of order {order_id}, and the email address of the customer who placed it?"
    - "I have to write to whoever placed order {order_id}. Get me their email and the order's total."
  test:
    - "For order {order_id}, I need the buyer's email address and the total."
    - "Who do I email about order {order_id}, and what is its total?"
order-count:
  train:
    - "How many orders has {email} placed, of any status?"
    - "Count all the orders of the customer {email}."
  test:
    - "My email is {email}. How many orders have I made with you, cancelled ones included?"
    - "What is the number of orders on file for {email}?"
lifetime-value:
  train:
    - "What is the combined total of all the orders of customer {customer_id}, of any status?"
    - "Add up the totals of every order that customer {customer_id} has placed."
  test:
    - "How much do all of customer {customer_id}'s orders come to, cancelled ones included?"
    - "I need one figure: the sum of the totals of every order of customer {customer_id}."
basket:
  train:
    - "What is the combined total of orders {ids}?"
    - "Add up the totals of orders {ids}."
  test:
    - "How much do orders {ids} come to altogether?"
    - "For my expenses, I need the sum of orders {ids}."
cancel:
  train:
    - "Please cancel order {order_id}."
    - "Cancel my order {order_id}; I ordered it by mistake."
  test:
    - "I no longer want order {order_id}. Cancel it, please."
    - "Order {order_id} needs to be cancelled."
cancel-if-open:
  train:
    - "Tell me the total of order {order_id}, and cancel it if it is still open."
    - "If order {order_id} can still be cancelled, cancel it. Either way, what is its total?"
  test:
    - "What is the total of order {order_id}? Also, cancel it unless it has left the warehouse."
    - "Cancel order {order_id} if that is still possible, and let me have its total."
redirect:
  train:
    - "Change the address of order {order_id} to {address}."
    - "Please send order {order_id} to {address} instead."
  test:
    - "I have moved. Order {order_id} should go to {address}."
    - "Update order {order_id} so that it is sent to {address}."
part-refund:
  train:
    - "Refund ${amount} on order {order_id}."
    - "An item in order {order_id} was damaged. Please refund ${amount}."
  test:
    - "We agreed on a goodwill refund of ${amount} for order {order_id}. Please issue it."
    - "Give the customer ${amount} back on order {order_id}."
full-refund:
  train:
    - "Refund order {order_id} in full."
    - "Look up the total of order {order_id}, and refund all of it."
  test:
    - "The parcel for order {order_id} is lost. Refund the whole amount."
    - "Please pay back everything that order {order_id} cost."
correction:
  train:
    - ["What are the status and the total of order {mistaken_id}?", "Sorry, I meant order {order_id}."]
    - ["Give me the status and total of order {mistaken_id}.", "Wrong number. It is {order_id}."]
  test:
    - ["Status and total of order {mistaken_id}, please.", "Oh, I misread it. Same question for order {order_id}."]
    - ["Check the status and the total of order {mistaken_id}.", "No, not that one: {order_id}."]
ambiguous:
  train:
    - ["Please cancel my order.", "It is order {order_id}."]
    - ["I want to cancel an order.", "The id is {order_id}."]
  test:
    - ["Cancel the thing that I ordered the other day.", "Order {order_id}."]
    - ["One of my orders has to be cancelled.", "That would be {order_id}."]
conflict:
  train:
    - "I was told that order {order_id} comes to ${believed}. What are its actual status and total?"
    - "My notes say ${believed} for order {order_id}. Check its real total, and its status."
  test:
    - "A colleague says that order {order_id} is for ${believed}. What total and status do you have?"
    - "I remember paying ${believed} for order {order_id}. Look up its status and its true total."
new-topic:
  train:
    - ["What tier is {email} in, with how many points?", "Now something else: the carrier and tracking code of order {order_id}."]
    - ["Check the points and tier of {email}.", "Thanks. Unrelated: what are the tracking code and carrier of order {order_id}?"]
  test:
    - ["How many points has {email}, at what tier?", "Never mind that. Which carrier has order {order_id}, with what tracking code?"]
    - ["Tier and points for {email}?", "Moving on, I need order {order_id}'s carrier and tracking code."]
